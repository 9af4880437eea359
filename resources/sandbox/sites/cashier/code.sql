CREATE FUNCTION sandbox.sign_up(address text, customer jsonb, owner text, at timestamptz) RETURNS sandbox.reader
LANGUAGE sql AS $$
    INSERT INTO users (name, email, password, stripe_id, created_at, updated_at)
    VALUES (split_part(address, '@', 1), address, '$2y$12$secret', customer ->> 'id', at, at) RETURNING id::text, ''
$$;

-- Writes the payload, however old: `updated` revives a canceled row.
CREATE FUNCTION sandbox.handle(d sandbox.delivery) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    s jsonb := d.body;
    at timestamp := date_trunc('second', d.at);
    person bigint := (SELECT min(id) FROM users WHERE stripe_id = s ->> 'customer');
    row_id bigint := (SELECT id FROM subscriptions WHERE stripe_id = s ->> 'id');
    trial timestamp := sandbox.time(s, 'trial_end');
    single boolean := jsonb_array_length(s #> '{items,data}') = 1;
BEGIN
    IF person IS NULL THEN
        RETURN;
    ELSIF d.verb = 'deleted' THEN
        UPDATE subscriptions SET stripe_status = 'canceled', trial_ends_at = NULL, ends_at = at, updated_at = at WHERE id = row_id;
    ELSIF d.verb = 'updated' AND s ->> 'status' = 'incomplete_expired' THEN
        DELETE FROM subscription_items WHERE subscription_id = row_id;
        DELETE FROM subscriptions WHERE id = row_id;
    ELSIF d.verb = 'updated' OR d.verb = 'created' AND row_id IS NULL THEN
        INSERT INTO subscriptions AS old (user_id, type, stripe_id, stripe_status, stripe_price, quantity, trial_ends_at, ends_at,
                                          created_at, updated_at)
        VALUES (person, coalesce(s #>> '{metadata,type}', 'default'), s ->> 'id', s ->> 'status',
                CASE WHEN single THEN sandbox.price(s) END, CASE WHEN single THEN (sandbox.item(s) ->> 'quantity')::int END, trial,
                CASE WHEN d.verb = 'created' THEN NULL
                     WHEN NOT (s ->> 'cancel_at_period_end')::boolean
                         THEN coalesce(sandbox.time(s, 'cancel_at'), sandbox.time(s, 'canceled_at'))
                     WHEN trial > at THEN trial
                     ELSE sandbox.period(s, 'end') END, at, at)
            ON CONFLICT (stripe_id) DO UPDATE
           SET stripe_status = excluded.stripe_status, stripe_price = excluded.stripe_price, quantity = excluded.quantity,
               trial_ends_at = coalesce(trial, old.trial_ends_at), ends_at = excluded.ends_at, updated_at = at
        RETURNING id INTO row_id;
        DELETE FROM subscription_items WHERE subscription_id = row_id;
        INSERT INTO subscription_items (subscription_id, stripe_id, stripe_product, stripe_price, quantity, created_at, updated_at)
        SELECT row_id, i ->> 'id', i #>> '{price,product}', i #>> '{price,id}', (i ->> 'quantity')::int, at, at
          FROM jsonb_array_elements(s #> '{items,data}') i;
    END IF;
END $$;

-- Only the newest row counts, and a canceled one with no end still grants.
CREATE FUNCTION sandbox.grants(reader text) RETURNS boolean LANGUAGE sql AS $$
    SELECT coalesce((
        SELECT ends_at > now() OR trial_ends_at > now()
               OR ends_at IS NULL AND stripe_status NOT IN ('incomplete', 'incomplete_expired', 'past_due', 'unpaid')
          FROM subscriptions WHERE user_id = reader::bigint AND type = 'default' ORDER BY created_at DESC, id DESC LIMIT 1), false)
$$;

CREATE FUNCTION sandbox.stored(wanted text) RETURNS SETOF sandbox.stored_row LANGUAGE sql AS $$
    SELECT id::text, stripe_status, stripe_price, NULL::timestamptz, NULL::timestamptz, NULL::timestamptz, NULL::timestamptz,
           ends_at IS NOT NULL AND stripe_status <> 'canceled'
      FROM subscriptions WHERE stripe_id = wanted
$$;
