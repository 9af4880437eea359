-- Pay 11 beside Devise's users. Rails keeps UTC in columns without a zone.
CREATE TABLE users (
    id bigserial PRIMARY KEY,
    email varchar NOT NULL UNIQUE,
    encrypted_password varchar NOT NULL,
    reset_password_token varchar,
    created_at timestamp(6) NOT NULL,
    updated_at timestamp(6) NOT NULL
);

CREATE TABLE pay_customers (
    id bigserial PRIMARY KEY,
    owner_type varchar,
    owner_id bigint,
    processor varchar NOT NULL,
    processor_id varchar,
    "default" boolean,
    data jsonb,
    stripe_account varchar,
    deleted_at timestamp(6),
    created_at timestamp(6) NOT NULL,
    updated_at timestamp(6) NOT NULL,
    type varchar,
    object jsonb
);

CREATE TABLE pay_subscriptions (
    id bigserial PRIMARY KEY,
    customer_id bigint NOT NULL REFERENCES pay_customers,
    name varchar NOT NULL,
    processor_id varchar NOT NULL,
    processor_plan varchar NOT NULL,
    quantity integer NOT NULL DEFAULT 1,
    status varchar NOT NULL,
    current_period_start timestamp(6),
    current_period_end timestamp(6),
    trial_ends_at timestamp(6),
    ends_at timestamp(6),
    metered boolean,
    pause_behavior varchar,
    pause_starts_at timestamp(6),
    pause_resumes_at timestamp(6),
    application_fee_percent numeric(8, 2),
    metadata jsonb,
    data jsonb,
    stripe_account varchar,
    payment_method_id varchar,
    created_at timestamp(6) NOT NULL,
    updated_at timestamp(6) NOT NULL,
    type varchar,
    object jsonb
);

CREATE TABLE pay_webhooks (
    id bigserial PRIMARY KEY,
    processor varchar,
    event_type varchar,
    event jsonb,
    created_at timestamp(6) NOT NULL,
    updated_at timestamp(6) NOT NULL
);

CREATE UNIQUE INDEX ON pay_customers (owner_type, owner_id, deleted_at);
CREATE UNIQUE INDEX ON pay_customers (processor, processor_id);
CREATE UNIQUE INDEX ON pay_subscriptions (customer_id, processor_id);
