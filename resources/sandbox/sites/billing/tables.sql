-- Billing's tables as the sandbox builds them. The indexes are billing's own and no others, so that the benchmarks
-- meet the same scans as a deployment. Rails keeps UTC in its columns without a zone.

CREATE TABLE customers (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    owner_type varchar NOT NULL,
    owner_id uuid NOT NULL,
    processor varchar NOT NULL CHECK (processor = 'stripe'),
    processor_customer_id varchar,
    email varchar,
    metadata jsonb NOT NULL DEFAULT '{}',
    created_at timestamp(6) NOT NULL,
    updated_at timestamp(6) NOT NULL,
    UNIQUE (owner_type, owner_id, processor)
);

CREATE TABLE plans (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    name varchar NOT NULL,
    slug varchar NOT NULL UNIQUE,
    processor_product_id varchar,
    processor_price_id varchar,
    amount_cents integer NOT NULL CHECK (amount_cents >= 0),
    currency varchar(3) NOT NULL,
    "interval" varchar NOT NULL CHECK ("interval" IN ('one_time', 'month', 'year')),
    trial_days integer NOT NULL DEFAULT 0,
    active boolean NOT NULL DEFAULT true,
    entitlements jsonb NOT NULL DEFAULT '{}',
    created_at timestamp(6) NOT NULL,
    updated_at timestamp(6) NOT NULL
);

CREATE TABLE subscriptions (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    account_id uuid NOT NULL,
    customer_id uuid NOT NULL REFERENCES customers (id),
    plan_id uuid NOT NULL REFERENCES plans (id),
    processor_subscription_id varchar NOT NULL UNIQUE,
    status varchar NOT NULL CHECK (status IN ('trialing', 'active', 'past_due', 'unpaid', 'canceled')),
    current_period_start timestamptz,
    current_period_end timestamptz,
    cancel_at_period_end boolean NOT NULL DEFAULT false,
    canceled_at timestamptz,
    last_processor_event_at timestamptz,
    created_at timestamp(6) NOT NULL,
    updated_at timestamp(6) NOT NULL
);

CREATE TABLE processor_webhooks (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    processor varchar NOT NULL CHECK (processor = 'stripe'),
    stripe_event_id varchar NOT NULL UNIQUE,
    type varchar NOT NULL,
    payload jsonb NOT NULL DEFAULT '{}',
    processed_at timestamptz,
    error text,
    created_at timestamp(6) NOT NULL,
    updated_at timestamp(6) NOT NULL
);

CREATE TABLE outbox_events (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    event_type varchar NOT NULL,
    source varchar NOT NULL,
    subject varchar NOT NULL,
    time timestamptz NOT NULL,
    data jsonb NOT NULL,
    published_at timestamptz,
    attempts integer NOT NULL DEFAULT 0,
    created_at timestamptz NOT NULL
);

CREATE UNIQUE INDEX customers_processor_customer_id_idx
    ON customers (processor_customer_id) WHERE processor_customer_id IS NOT NULL;
CREATE UNIQUE INDEX plans_processor_price_id_idx
    ON plans (processor_price_id) WHERE processor_price_id IS NOT NULL;
CREATE UNIQUE INDEX subscriptions_live_account_plan_idx
    ON subscriptions (account_id, plan_id) WHERE status <> 'canceled';
CREATE INDEX subscriptions_customer_id_idx
    ON subscriptions (customer_id);
CREATE INDEX subscriptions_plan_id_idx
    ON subscriptions (plan_id);
CREATE INDEX processor_webhooks_unprocessed_idx
    ON processor_webhooks (processed_at) WHERE processed_at IS NULL;
CREATE UNIQUE INDEX outbox_events_processor_event_id_idx
    ON outbox_events ((data ->> 'processor_event_id')) WHERE data ->> 'processor_event_id' IS NOT NULL;
CREATE INDEX outbox_events_unpublished_idx
    ON outbox_events (created_at) WHERE published_at IS NULL;
CREATE INDEX outbox_events_subject_created_at_idx
    ON outbox_events (subject, created_at);
