-- A stand-in site's code lives in the schema `sandbox`, which holds only functions and which no other login can use.
-- Each site's code.sql defines sign_up, handle, grants and stored, and replaces the defaults below where it differs.
-- All of it runs in UTC. The bodies are checked when they run, so that no function holds on to a table.
CREATE SCHEMA sandbox;
SET check_function_bodies = off;

CREATE TYPE sandbox.delivery AS (
    event jsonb,
    body jsonb,     -- The event's object
    verb text,      -- What follows "customer.subscription.", or null
    fresh jsonb,    -- The subscription as Stripe has it now, for a site that reads afresh
    customer jsonb, -- Its customer, likewise
    at timestamptz,
    fate text,      -- normal, crash, raise or swallow
    failure text,   -- The error of a fate `raise`
    on_failure int  -- The HTTP status with which the site answers an error
);

CREATE TYPE sandbox.reader AS (id text, account_id text);

CREATE TYPE sandbox.stored_row AS (
    id text, status text, price text, period_start timestamptz, period_end timestamptz, canceled_at timestamptz,
    marker timestamptz, cancel_at_period_end boolean
);

CREATE FUNCTION sandbox.time(object jsonb, field text) RETURNS timestamptz LANGUAGE sql IMMUTABLE AS $$
    SELECT to_timestamp((object ->> field)::bigint)
$$;

CREATE FUNCTION sandbox.item(subscription jsonb) RETURNS jsonb LANGUAGE sql IMMUTABLE AS $$
    SELECT subscription #> '{items,data,0}'
$$;

CREATE FUNCTION sandbox.price(subscription jsonb) RETURNS text LANGUAGE sql IMMUTABLE AS $$
    SELECT subscription #>> '{items,data,0,price,id}'
$$;

-- In either API version's shape. `side` is start or end.
CREATE FUNCTION sandbox.period(subscription jsonb, side text) RETURNS timestamptz LANGUAGE sql IMMUTABLE AS $$
    SELECT coalesce(sandbox.time(subscription, 'current_period_' || side),
                    sandbox.time(sandbox.item(subscription), 'current_period_' || side))
$$;

CREATE FUNCTION sandbox.delivery_of(event jsonb, fresh jsonb, customer jsonb, at timestamptz, fate text, failure text,
                                    on_failure int) RETURNS sandbox.delivery LANGUAGE sql IMMUTABLE AS $$
    SELECT event, event #> '{data,object}', substring(event ->> 'type' FROM '^customer\.subscription\.(.*)'), fresh,
           customer, at, fate, failure, on_failure
$$;

-- Runs the handler as the fate has it. Returns the error, after which nothing was written, or null.
CREATE FUNCTION sandbox.attempt(d sandbox.delivery) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    IF d.fate = 'normal' THEN
        PERFORM sandbox.handle(d);
    END IF;
    RETURN CASE WHEN d.fate = 'raise' THEN d.failure END;
EXCEPTION WHEN OTHERS THEN
    RETURN SQLERRM;
END $$;

-- Returns the HTTP status. This is a site that keeps no log.
CREATE FUNCTION sandbox.receive(d sandbox.delivery) RETURNS int LANGUAGE sql AS $$
    SELECT CASE WHEN d.fate = 'crash' THEN 502 WHEN sandbox.attempt(d) IS NULL THEN 200 ELSE d.on_failure END
$$;

-- A delivery with a signature that the site does not accept.
CREATE FUNCTION sandbox.refuse(body text, at timestamptz) RETURNS void LANGUAGE sql AS '';

-- The reader's browser comes back from Checkout.
CREATE FUNCTION sandbox.welcome(subscription jsonb, at timestamptz) RETURNS void LANGUAGE sql AS '';

-- Returns the site's id for the plan.
CREATE FUNCTION sandbox.add_plan(price jsonb, features jsonb, at timestamptz) RETURNS text LANGUAGE sql AS $$
    SELECT price ->> 'id'
$$;

-- Only leaves in the log what a handled event leaves.
CREATE FUNCTION sandbox.record(event jsonb, at timestamptz) RETURNS void LANGUAGE sql AS '';

-- What the log says: absent, unprocessed, handled, or the error.
CREATE FUNCTION sandbox.outcome(event text) RETURNS text LANGUAGE sql AS $$ SELECT 'absent' $$;

-- Adds a reader and a running subscription, with no trace in the log.
CREATE FUNCTION sandbox.enrol(customer jsonb, subscription jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    at timestamptz := sandbox.time(subscription, 'created');
BEGIN
    PERFORM sandbox.sign_up(customer ->> 'email', customer, 'Account', at);
    PERFORM sandbox.welcome(subscription, at);
    PERFORM sandbox.handle(ROW (jsonb_build_object('type', 'customer.subscription.created', 'created', subscription -> 'created'),
                                subscription, 'created', subscription, customer, at, 'normal', NULL, NULL)::sandbox.delivery);
END $$;
