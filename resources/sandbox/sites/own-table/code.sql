CREATE OR REPLACE FUNCTION sandbox.add_plan(price jsonb, features jsonb, at timestamptz) RETURNS text LANGUAGE sql AS $$
    INSERT INTO products VALUES (price ->> 'product', true, price ->> 'nickname');
    INSERT INTO prices VALUES (price ->> 'id', price ->> 'product', (price ->> 'unit_amount')::bigint, price ->> 'currency') RETURNING id
$$;

CREATE FUNCTION sandbox.sign_up(address text, customer jsonb, owner text, at timestamptz) RETURNS sandbox.reader
LANGUAGE sql AS $$
    WITH person AS (INSERT INTO auth.users (email, encrypted_password, created_at) VALUES (address, '$2a$10$secret', at) RETURNING id),
         payer AS (INSERT INTO customers SELECT id, customer ->> 'id' FROM person WHERE customer IS NOT NULL)
    SELECT id::text, '' FROM person
$$;

-- Reads afresh. An unknown customer or price is an error, and so is the newer shape, whose top level has no period.
CREATE FUNCTION sandbox.handle(d sandbox.delivery) RETURNS void LANGUAGE sql AS $$
    INSERT INTO subscriptions (id, user_id, status, metadata, price_id, quantity, cancel_at_period_end, created, current_period_start,
                               current_period_end, ended_at, cancel_at, canceled_at, trial_start, trial_end)
    SELECT s ->> 'id', (SELECT id FROM customers WHERE stripe_customer_id = s ->> 'customer'), (s ->> 'status')::subscription_status,
           s -> 'metadata', sandbox.price(s), (s ->> 'quantity')::int, (s ->> 'cancel_at_period_end')::boolean,
           sandbox.time(s, 'created'), sandbox.time(s, 'current_period_start'), sandbox.time(s, 'current_period_end'),
           sandbox.time(s, 'ended_at'), sandbox.time(s, 'cancel_at'), sandbox.time(s, 'canceled_at'),
           sandbox.time(s, 'trial_start'), sandbox.time(s, 'trial_end')
      FROM (SELECT d.fresh AS s) given
     WHERE d.verb IN ('created', 'updated', 'deleted') OR d.event ->> 'type' = 'checkout.session.completed' AND s IS NOT NULL
        ON CONFLICT (id) DO UPDATE
       SET (user_id, status, metadata, price_id, quantity, cancel_at_period_end, current_period_start, current_period_end, ended_at,
            cancel_at, canceled_at, trial_start, trial_end)
         = (excluded.user_id, excluded.status, excluded.metadata, excluded.price_id, excluded.quantity, excluded.cancel_at_period_end,
            excluded.current_period_start, excluded.current_period_end, excluded.ended_at, excluded.cancel_at, excluded.canceled_at,
            excluded.trial_start, excluded.trial_end)
$$;

CREATE FUNCTION sandbox.grants(reader text) RETURNS boolean LANGUAGE sql AS $$
    SELECT EXISTS (SELECT FROM subscriptions WHERE user_id = reader::uuid AND status IN ('active', 'trialing'))
$$;

CREATE FUNCTION sandbox.stored(wanted text) RETURNS SETOF sandbox.stored_row LANGUAGE sql AS $$
    SELECT id, status::text, price_id, current_period_start, current_period_end, canceled_at, NULL::timestamptz, cancel_at_period_end
      FROM subscriptions WHERE id = wanted
$$;
