-- Home-grown, as many Supabase apps are: readers in another schema, and subscriptions keyed by Stripe's id.
CREATE SCHEMA auth;
CREATE TABLE auth.users (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    email varchar(255),
    encrypted_password varchar(255),
    recovery_token varchar(255),
    created_at timestamptz
);

CREATE TABLE customers (id uuid PRIMARY KEY REFERENCES auth.users, stripe_customer_id text);
CREATE TABLE products (id text PRIMARY KEY, active boolean, name text);
CREATE TABLE prices (id text PRIMARY KEY, product_id text REFERENCES products, unit_amount bigint, currency text);

CREATE TYPE subscription_status AS ENUM (
    'trialing', 'active', 'canceled', 'incomplete', 'incomplete_expired', 'past_due', 'unpaid', 'paused');

-- Every time defaults to now, so an insert must name its nulls.
CREATE TABLE subscriptions (
    id text PRIMARY KEY,
    user_id uuid NOT NULL REFERENCES auth.users,
    status subscription_status,
    metadata jsonb,
    price_id text REFERENCES prices,
    quantity integer,
    cancel_at_period_end boolean,
    created timestamptz NOT NULL DEFAULT now(),
    current_period_start timestamptz NOT NULL DEFAULT now(),
    current_period_end timestamptz NOT NULL DEFAULT now(),
    ended_at timestamptz DEFAULT now(),
    cancel_at timestamptz DEFAULT now(),
    canceled_at timestamptz DEFAULT now(),
    trial_start timestamptz DEFAULT now(),
    trial_end timestamptz DEFAULT now()
);
