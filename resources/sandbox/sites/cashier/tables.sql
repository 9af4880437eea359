-- Laravel's users with Cashier 15, in an app whose time zone is UTC. There are no foreign keys.
CREATE TABLE users (
    id bigserial PRIMARY KEY,
    name varchar(255) NOT NULL,
    email varchar(255) NOT NULL UNIQUE,
    email_verified_at timestamp(0),
    password varchar(255) NOT NULL,
    remember_token varchar(100),
    created_at timestamp(0),
    updated_at timestamp(0),
    stripe_id varchar(255),
    pm_type varchar(255),
    pm_last_four varchar(4),
    trial_ends_at timestamp(0)
);

CREATE TABLE subscriptions (
    id bigserial PRIMARY KEY,
    user_id bigint NOT NULL,
    type varchar(255) NOT NULL,
    stripe_id varchar(255) NOT NULL UNIQUE,
    stripe_status varchar(255) NOT NULL,
    stripe_price varchar(255),
    quantity integer,
    trial_ends_at timestamp(0),
    ends_at timestamp(0),
    created_at timestamp(0),
    updated_at timestamp(0)
);

CREATE TABLE subscription_items (
    id bigserial PRIMARY KEY,
    subscription_id bigint NOT NULL,
    stripe_id varchar(255) NOT NULL UNIQUE,
    stripe_product varchar(255) NOT NULL,
    stripe_price varchar(255) NOT NULL,
    quantity integer,
    created_at timestamp(0),
    updated_at timestamp(0)
);

CREATE INDEX ON users (stripe_id);
CREATE INDEX ON subscriptions (user_id, stripe_status);
CREATE INDEX ON subscription_items (subscription_id, stripe_price);
