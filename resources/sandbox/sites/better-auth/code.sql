-- Plans are named only in the app's code: price_digital is "digital".
CREATE FUNCTION sandbox.plans() RETURNS jsonb LANGUAGE sql AS $$ SELECT '{}'::jsonb $$;

CREATE OR REPLACE FUNCTION sandbox.add_plan(price jsonb, features jsonb, at timestamptz) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    name text := substring(price ->> 'id' FROM '_(.*)');
BEGIN
    EXECUTE format('CREATE OR REPLACE FUNCTION sandbox.plans() RETURNS jsonb LANGUAGE sql AS %L',
                   format('SELECT %L::jsonb', sandbox.plans() || jsonb_build_object(price ->> 'id', name)));
    RETURN name;
END $$;

-- 32 characters in both cases.
CREATE FUNCTION sandbox.new_id() RETURNS text LANGUAGE sql AS $$
    SELECT 'Rd' || left(translate(md5(random()::text), 'abc', 'XYZ'), 30)
$$;

CREATE FUNCTION sandbox.sign_up(address text, customer jsonb, owner text, at timestamptz) RETURNS sandbox.reader
LANGUAGE sql AS $$
    INSERT INTO "user" (id, name, email, "emailVerified", "createdAt", "updatedAt", "stripeCustomerId")
    VALUES (sandbox.new_id(), split_part(address, '@', 1), address, true, at, at, customer ->> 'id') RETURNING id, ''
$$;

-- The period comes from the item alone, and the older shape fails for want of it.
CREATE FUNCTION sandbox.write(row_id text, s jsonb) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF NOT sandbox.item(s) ? 'current_period_end' THEN
        RAISE 'invalid input syntax for type timestamp with time zone';
    END IF;
    UPDATE subscription
       SET plan = coalesce(sandbox.plans() ->> sandbox.price(s), plan), status = s ->> 'status', "stripeSubscriptionId" = s ->> 'id',
           "periodStart" = sandbox.period(s, 'start'), "periodEnd" = sandbox.period(s, 'end'),
           "trialStart" = coalesce(sandbox.time(s, 'trial_start'), "trialStart"),
           "trialEnd" = coalesce(sandbox.time(s, 'trial_end'), "trialEnd"),
           "cancelAtPeriodEnd" = (s ->> 'cancel_at_period_end')::boolean, "cancelAt" = sandbox.time(s, 'cancel_at'),
           "canceledAt" = sandbox.time(s, 'canceled_at'), "endedAt" = sandbox.time(s, 'ended_at'),
           seats = (sandbox.item(s) ->> 'quantity')::int, "billingInterval" = sandbox.item(s) #>> '{price,recurring,interval}'
     WHERE id = row_id;
END $$;

CREATE FUNCTION sandbox.handle(d sandbox.delivery) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    s jsonb := d.body;
    named text := s #>> '{metadata,subscriptionId}';
    own text := (SELECT id FROM subscription WHERE "stripeSubscriptionId" = s ->> 'id' LIMIT 1);
    row_id text := CASE WHEN named IS NULL THEN own ELSE (SELECT id FROM subscription WHERE id = named) END;
BEGIN
    IF d.event ->> 'type' = 'checkout.session.completed' AND sandbox.plans() ? sandbox.price(d.fresh) THEN
        PERFORM sandbox.write(named, d.fresh);
    ELSIF d.verb = 'created' AND row_id IS NULL AND sandbox.plans() ? sandbox.price(s) THEN
        INSERT INTO subscription (id, plan, "referenceId", "stripeCustomerId", status)
        SELECT sandbox.new_id(), '', id, "stripeCustomerId", 'incomplete' FROM "user" WHERE "stripeCustomerId" = s ->> 'customer' LIMIT 1
        RETURNING id INTO row_id;
        PERFORM sandbox.write(row_id, s - '{cancel_at,canceled_at,ended_at}'::text[] || '{"cancel_at_period_end": false}');
    ELSIF d.verb = 'updated' THEN
        -- With no row of its own it takes the customer's only row, or else their first live one.
        PERFORM sandbox.write(coalesce(row_id, (
            SELECT id FROM (SELECT id, status, count(*) OVER () AS total FROM subscription WHERE "stripeCustomerId" = s ->> 'customer') r
             WHERE total = 1 OR status IN ('active', 'trialing') LIMIT 1)), s);
    ELSIF d.verb = 'deleted' THEN
        UPDATE subscription
           SET status = 'canceled', "cancelAtPeriodEnd" = (s ->> 'cancel_at_period_end')::boolean,
               "cancelAt" = sandbox.time(s, 'cancel_at'), "canceledAt" = sandbox.time(s, 'canceled_at'),
               "endedAt" = sandbox.time(s, 'ended_at')
         WHERE id = own;
    END IF;
END $$;

CREATE FUNCTION sandbox.grants(reader text) RETURNS boolean LANGUAGE sql AS $$
    SELECT EXISTS (SELECT FROM subscription WHERE "referenceId" = reader AND status IN ('active', 'trialing'))
$$;

CREATE FUNCTION sandbox.stored(wanted text) RETURNS SETOF sandbox.stored_row LANGUAGE sql AS $$
    SELECT id, status, (SELECT key FROM jsonb_each_text(sandbox.plans()) WHERE value = plan), "periodStart", "periodEnd",
           "canceledAt", NULL::timestamptz, "cancelAtPeriodEnd"
      FROM subscription WHERE "stripeSubscriptionId" = wanted
$$;
