-- The reader is the team, and the account its owner.
CREATE FUNCTION sandbox.sign_up(address text, customer jsonb, owner text, at timestamptz) RETURNS sandbox.reader
LANGUAGE sql AS $$
    WITH person AS (INSERT INTO users (email, password_hash, created_at) VALUES (address, '$2b$10$secret', at) RETURNING id),
         team AS (INSERT INTO teams (name, stripe_customer_id, created_at, updated_at)
                  VALUES ('Team ' || split_part(address, '@', 1), customer ->> 'id', at, at) RETURNING id)
    INSERT INTO team_members (user_id, team_id, role, joined_at) SELECT person.id, team.id, 'owner', at FROM person, team
    RETURNING team_id::text, user_id::text
$$;

-- Only the return from Checkout stores a new subscription and the plan's name.
CREATE OR REPLACE FUNCTION sandbox.welcome(subscription jsonb, at timestamptz) RETURNS void LANGUAGE sql AS $$
    UPDATE teams
       SET stripe_subscription_id = subscription ->> 'id', stripe_product_id = sandbox.item(subscription) #>> '{price,product}',
           plan_name = sandbox.item(subscription) #>> '{price,nickname}', subscription_status = subscription ->> 'status', updated_at = at
     WHERE stripe_customer_id = subscription ->> 'customer'
$$;

-- Whichever subscription ends takes the team's access, and past_due changes nothing.
CREATE FUNCTION sandbox.handle(d sandbox.delivery) RETURNS void LANGUAGE sql AS $$
    UPDATE teams
       SET stripe_subscription_id = CASE WHEN live THEN d.body ->> 'id' END,
           stripe_product_id = CASE WHEN live THEN sandbox.item(d.body) #>> '{price,product}' END,
           plan_name = CASE WHEN live THEN plan_name END, subscription_status = d.body ->> 'status', updated_at = d.at
      FROM (SELECT d.body ->> 'status' IN ('active', 'trialing') AS live) state
     WHERE d.verb IN ('updated', 'deleted') AND stripe_customer_id = d.body ->> 'customer'
       AND (live OR d.body ->> 'status' IN ('canceled', 'unpaid'))
$$;

CREATE FUNCTION sandbox.grants(reader text) RETURNS boolean LANGUAGE sql AS $$
    SELECT EXISTS (SELECT FROM teams WHERE id = reader::int AND subscription_status IN ('active', 'trialing'))
$$;

CREATE FUNCTION sandbox.stored(wanted text) RETURNS SETOF sandbox.stored_row LANGUAGE sql AS $$
    SELECT id::text, subscription_status, NULL, NULL::timestamptz, NULL::timestamptz, NULL::timestamptz, NULL::timestamptz, false
      FROM teams WHERE stripe_subscription_id = wanted
$$;
