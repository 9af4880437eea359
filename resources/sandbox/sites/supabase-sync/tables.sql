-- @supabase/stripe-sync-engine 0.48. It has no users, Stripe's times are integers, and only the keys are indexed.
CREATE SCHEMA stripe;

CREATE TYPE stripe.subscription_status AS ENUM (
    'trialing', 'active', 'canceled', 'incomplete', 'incomplete_expired', 'past_due', 'unpaid', 'paused');

CREATE TABLE stripe.customers (
    id text PRIMARY KEY, object text, email text, name text, metadata jsonb, created integer, livemode boolean,
    deleted boolean NOT NULL DEFAULT false
);
CREATE TABLE stripe.products (id text PRIMARY KEY, object text, active boolean, name text);
CREATE TABLE stripe.prices (
    id text PRIMARY KEY, object text, active boolean, currency text, nickname text, recurring jsonb, unit_amount integer,
    lookup_key text, product text
);
CREATE TABLE stripe.subscriptions (
    id text PRIMARY KEY, object text, cancel_at_period_end boolean, current_period_end integer, current_period_start integer,
    items jsonb, metadata jsonb, status stripe.subscription_status, cancel_at integer, canceled_at integer, created integer,
    ended_at integer, livemode boolean, pause_collection jsonb, start_date integer, trial_end jsonb, trial_start jsonb,
    customer text, latest_invoice text, plan text
);
CREATE TABLE stripe.subscription_items (
    id text PRIMARY KEY, object text, created integer, deleted boolean, metadata jsonb, quantity integer, price text,
    subscription text, current_period_end integer, current_period_start integer, last_synced_at timestamptz
);
-- Never written.
CREATE TABLE stripe.events (id text PRIMARY KEY, object text, data jsonb, type text, created integer, pending_webhooks bigint);

CREATE FUNCTION public.set_updated_at() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.updated_at = now();
    RETURN NEW;
END $$;

DO $$
DECLARE
    name text;
BEGIN
    FOREACH name IN ARRAY '{customers,products,prices,subscriptions,events}'::text[] LOOP
        EXECUTE format('ALTER TABLE stripe.%1$I ADD updated_at timestamptz NOT NULL DEFAULT now(), ADD last_synced_at timestamptz;
                        CREATE TRIGGER handle_updated_at BEFORE UPDATE ON stripe.%1$I FOR EACH ROW EXECUTE FUNCTION set_updated_at()', name);
    END LOOP;
END $$;
