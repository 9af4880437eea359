-- Writes the object only if the row's marker is strictly older, so the second event of a second is dropped.
CREATE FUNCTION sandbox.upsert(relation regclass, object jsonb, marker timestamptz) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    updates text;
BEGIN
    SELECT string_agg(format('%1$I = excluded.%1$I', attname), ', ')
      INTO updates FROM pg_attribute WHERE attrelid = relation AND attnum > 0 AND NOT attisdropped;
    EXECUTE format('INSERT INTO %1$s AS old SELECT * FROM jsonb_populate_record(NULL::%1$s, $1) ON CONFLICT (id) DO UPDATE SET %2$s
                     WHERE old.last_synced_at IS NULL OR old.last_synced_at < excluded.last_synced_at', relation, updates)
      USING '{"deleted": false}' || object - 'plan' || jsonb_build_object('last_synced_at', marker, 'updated_at', marker);
END $$;

CREATE FUNCTION sandbox.drop_other_items(s jsonb) RETURNS void LANGUAGE sql AS $$
    UPDATE stripe.subscription_items SET deleted = true
     WHERE subscription = s ->> 'id' AND NOT jsonb_path_query_array(s, '$.items.data[*].id') ? id
$$;

CREATE OR REPLACE FUNCTION sandbox.add_plan(price jsonb, features jsonb, at timestamptz) RETURNS text LANGUAGE sql AS $$
    SELECT sandbox.upsert('stripe.products', jsonb_build_object('id', price -> 'product', 'name', price -> 'nickname'), at),
           sandbox.upsert('stripe.prices', price, at);
    SELECT price ->> 'id'
$$;

-- The reader is the customer, so none can be without one.
CREATE FUNCTION sandbox.sign_up(address text, customer jsonb, owner text, at timestamptz) RETURNS sandbox.reader
LANGUAGE sql AS $$
    SELECT sandbox.upsert('stripe.customers', customer, at);
    SELECT customer ->> 'id', ''
$$;

-- A dropped event still marks the newer items deleted.
CREATE FUNCTION sandbox.handle(d sandbox.delivery) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    made timestamptz := sandbox.time(d.event, 'created');
BEGIN
    IF d.verb IS NOT NULL THEN
        PERFORM sandbox.upsert('stripe.subscriptions', d.body, made);
        PERFORM sandbox.upsert('stripe.subscription_items', i || jsonb_build_object('price', i #> '{price,id}', 'deleted', false), made)
           FROM jsonb_array_elements(d.body #> '{items,data}') i;
        PERFORM sandbox.drop_other_items(d.body) WHERE d.verb <> 'created';
    ELSIF d.body ->> 'object' = 'customer' THEN
        PERFORM sandbox.upsert('stripe.customers', d.body || jsonb_build_object('deleted', d.event ->> 'type' = 'customer.deleted'), made);
    END IF;
END $$;

-- The engine leaves the rule to the app.
CREATE FUNCTION sandbox.grants(reader text) RETURNS boolean LANGUAGE sql AS $$
    SELECT EXISTS (SELECT FROM stripe.subscriptions WHERE customer = reader AND status IN ('active', 'trialing'))
$$;

CREATE FUNCTION sandbox.stored(wanted text) RETURNS SETOF sandbox.stored_row LANGUAGE sql AS $$
    SELECT id, status::text, sandbox.price(whole), sandbox.period(whole, 'start'), sandbox.period(whole, 'end'),
           to_timestamp(canceled_at), last_synced_at, cancel_at_period_end
      FROM stripe.subscriptions s, to_jsonb(s) whole WHERE id = wanted
$$;
