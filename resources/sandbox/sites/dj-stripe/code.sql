-- Inserts or updates an object's row, and returns its djstripe_id. Of the object's fields and `extra`, it writes those
-- for which this version has a column.
CREATE FUNCTION sandbox.mirror(model text, object jsonb, at timestamptz, extra jsonb DEFAULT '{}') RETURNS bigint
LANGUAGE plpgsql AS $$
DECLARE
    relation regclass := 'djstripe_' || model;
    fields jsonb := jsonb_build_object('id', object -> 'id', 'livemode', object -> 'livemode', 'metadata', object -> 'metadata',
                                       'created', sandbox.time(object, 'created'), 'stripe_data', object,
                                       'djstripe_created', at, 'djstripe_updated', at) || extra;
    names text; updates text; key bigint;
BEGIN
    SELECT string_agg(quote_ident(attname), ', '),
           string_agg(format('%1$I = excluded.%1$I', attname), ', ') FILTER (WHERE attname <> 'djstripe_created')
      INTO names, updates FROM pg_attribute WHERE attrelid = relation AND fields ? attname;
    EXECUTE format('INSERT INTO %1$s (%2$s) SELECT %2$s FROM jsonb_populate_record(NULL::%1$s, $1)
                    ON CONFLICT (id) DO UPDATE SET %3$s RETURNING djstripe_id', relation, names, updates)
       INTO key USING fields;
    RETURN key;
END $$;

CREATE FUNCTION sandbox.mirror_price(price jsonb, at timestamptz) RETURNS bigint LANGUAGE plpgsql AS $$
BEGIN
    PERFORM sandbox.mirror('product', jsonb_build_object('id', price -> 'product'), at, jsonb_build_object('name', price -> 'nickname'));
    PERFORM sandbox.mirror('plan', price, at);
    RETURN sandbox.mirror('price', price, at, jsonb_build_object('active', true, 'currency', price -> 'currency',
                                                                 'nickname', price -> 'nickname', 'product_id', price -> 'product'));
END $$;

CREATE OR REPLACE FUNCTION sandbox.add_plan(price jsonb, features jsonb, at timestamptz) RETURNS text LANGUAGE sql AS $$
    SELECT sandbox.mirror_price(price, at);
    SELECT price ->> 'id'
$$;

CREATE FUNCTION sandbox.sign_up(address text, customer jsonb, owner text, at timestamptz) RETURNS sandbox.reader
LANGUAGE plpgsql AS $$
DECLARE
    person int;
BEGIN
    INSERT INTO auth_user (password, is_superuser, username, first_name, last_name, email, is_staff, is_active, date_joined)
    VALUES ('pbkdf2_sha256$secret', false, gen_random_uuid(), '', '', address, false, true, at) RETURNING id INTO person;
    IF customer IS NOT NULL THEN
        PERFORM sandbox.mirror('customer', customer, at, jsonb_build_object('email', address, 'subscriber_id', person));
    END IF;
    RETURN (person::text, ''::text);
END $$;

-- Reads afresh. A customer that it does not know becomes nobody's, and the rows of removed items stay.
CREATE FUNCTION sandbox.handle(d sandbox.delivery) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    s jsonb := d.fresh;
BEGIN
    IF d.verb IS NULL THEN
        RETURN;
    END IF;
    IF NOT EXISTS (SELECT FROM djstripe_customer WHERE id = s ->> 'customer') THEN
        PERFORM sandbox.mirror('customer', d.customer, d.at, jsonb_build_object('email', coalesce(d.customer ->> 'email', '')));
    END IF;
    PERFORM sandbox.mirror_price(i -> 'price', d.at) FROM jsonb_array_elements(s #> '{items,data}') i
      WHERE NOT EXISTS (SELECT FROM djstripe_price WHERE id = i #>> '{price,id}');
    PERFORM sandbox.mirror('subscription', s, d.at,
        jsonb_build_object('customer_id', s -> 'customer', 'status', s -> 'status', 'quantity', s -> 'quantity',
                           'cancel_at_period_end', s -> 'cancel_at_period_end', 'pause_collection', s -> 'pause_collection',
                           'plan_id', (SELECT djstripe_id FROM djstripe_plan WHERE id = s #>> '{plan,id}'))
        || (SELECT jsonb_object_agg(f, sandbox.time(s, f))
              FROM unnest('{current_period_start,current_period_end,cancel_at,canceled_at,ended_at,trial_start,trial_end}'::text[]) f));
    PERFORM sandbox.mirror('subscriptionitem', i, d.at,
                           jsonb_build_object('subscription_id', s -> 'id', 'price_id', price.djstripe_id, 'plan_id', plan.djstripe_id))
       FROM jsonb_array_elements(s #> '{items,data}') i
       JOIN djstripe_price price ON price.id = i #>> '{price,id}' JOIN djstripe_plan plan USING (id);
    PERFORM sandbox.tidy_items(s);
END $$;

CREATE FUNCTION sandbox.tidy_items(subscription jsonb) RETURNS void LANGUAGE sql AS '';

-- A trigger row for each attempt, and an event row only with success.
CREATE OR REPLACE FUNCTION sandbox.receive(d sandbox.delivery) RETURNS int LANGUAGE plpgsql AS $$
DECLARE
    error text;
BEGIN
    IF d.fate = 'crash' THEN
        PERFORM sandbox.refuse(d.event::text, d.at);
        RETURN 502;
    END IF;
    IF NOT EXISTS (SELECT FROM djstripe_event WHERE id = d.event ->> 'id') THEN
        error := sandbox.attempt(d);
        PERFORM sandbox.mirror('event', d.event, d.at, d.event - 'created') WHERE error IS NULL;
    END IF;
    INSERT INTO djstripe_webhookeventtrigger (body, valid, processed, exception, traceback, created, updated, event_id)
    VALUES (d.event::text, true, error IS NULL, coalesce(left(error, 128), ''),
            coalesce(E'Traceback (most recent call last):\n' || error, ''), d.at, d.at,
            CASE WHEN error IS NULL THEN d.event ->> 'id' END);
    RETURN CASE WHEN error IS NULL THEN 200 ELSE d.on_failure END;
END $$;

CREATE OR REPLACE FUNCTION sandbox.record(event jsonb, at timestamptz) RETURNS void LANGUAGE sql AS $$
    SELECT sandbox.receive(sandbox.delivery_of(event, NULL, NULL, at, 'swallow', NULL, NULL))
$$;

CREATE OR REPLACE FUNCTION sandbox.refuse(body text, at timestamptz) RETURNS void LANGUAGE sql AS $$
    INSERT INTO djstripe_webhookeventtrigger (body, valid, processed, exception, traceback, created, updated)
    VALUES (body, false, false, '', '', at, at)
$$;

CREATE OR REPLACE FUNCTION sandbox.outcome(event text) RETURNS text LANGUAGE sql AS $$
    SELECT coalesce((SELECT 'handled' FROM djstripe_event WHERE id = event),
                    (SELECT coalesce('failed:' || nullif(exception, ''), 'unprocessed') FROM djstripe_webhookeventtrigger
                      WHERE strpos(body, event) > 0 ORDER BY id DESC LIMIT 1), 'absent')
$$;

CREATE FUNCTION sandbox.grants(reader text) RETURNS boolean LANGUAGE sql AS $$
    SELECT EXISTS (SELECT FROM djstripe_customer c JOIN djstripe_subscription s ON s.customer_id = c.id
                    WHERE c.subscriber_id = reader::int AND s.stripe_data ->> 'status' IN ('trialing', 'active')
                      AND greatest(sandbox.period(s.stripe_data, 'end'), sandbox.time(s.stripe_data, 'trial_end')) > now())
$$;

CREATE FUNCTION sandbox.stored(wanted text) RETURNS SETOF sandbox.stored_row LANGUAGE sql AS $$
    SELECT djstripe_id::text, stripe_data ->> 'status', sandbox.price(stripe_data), sandbox.period(stripe_data, 'start'),
           sandbox.period(stripe_data, 'end'), sandbox.time(stripe_data, 'canceled_at'), djstripe_updated,
           (stripe_data ->> 'cancel_at_period_end')::boolean
      FROM djstripe_subscription WHERE id = wanted
$$;
