-- dj-stripe 2.11 with Django's own user, and foreign keys on Stripe's ids.
CREATE TABLE auth_user (
    id serial PRIMARY KEY,
    password varchar(128) NOT NULL,
    last_login timestamptz,
    is_superuser boolean NOT NULL,
    username varchar(150) NOT NULL UNIQUE,
    first_name varchar(150) NOT NULL,
    last_name varchar(150) NOT NULL,
    email varchar(254) NOT NULL,
    is_staff boolean NOT NULL,
    is_active boolean NOT NULL,
    date_joined timestamptz NOT NULL
);

CREATE TABLE djstripe_apikey (
    djstripe_id bigserial PRIMARY KEY,
    id varchar(255) NOT NULL,
    type varchar(11) NOT NULL,
    livemode boolean NOT NULL,
    secret varchar(128) NOT NULL UNIQUE
);
INSERT INTO djstripe_apikey (id, type, livemode, secret) VALUES ('djstripe_mk_1', 'secret', false, 'sk_test_sandbox');

CREATE TABLE djstripe_webhookendpoint (
    djstripe_id bigserial PRIMARY KEY,
    id varchar(255) NOT NULL UNIQUE,
    url varchar(2048) NOT NULL,
    secret varchar(256) NOT NULL
);
INSERT INTO djstripe_webhookendpoint (id, url, secret) VALUES ('we_billing', 'https://example.test/stripe/', 'whsec_sandbox');

-- Every mirrored object has the same first columns.
DO $$
DECLARE
    model record;
BEGIN
    FOR model IN VALUES
        ('customer', 'email text NOT NULL, date_purged timestamptz, subscriber_id integer REFERENCES auth_user'),
        ('product', 'name text NOT NULL, active boolean'),
        ('price', 'active boolean NOT NULL, currency varchar(3) NOT NULL, nickname varchar(250) NOT NULL, lookup_key varchar(250),
                   product_id varchar(255) NOT NULL REFERENCES djstripe_product (id)'),
        ('plan', ''),
        ('subscription', 'customer_id varchar(255) NOT NULL REFERENCES djstripe_customer (id)'),
        ('subscriptionitem', 'subscription_id varchar(255) NOT NULL REFERENCES djstripe_subscription (id),
                              plan_id bigint NOT NULL REFERENCES djstripe_plan, price_id bigint REFERENCES djstripe_price'),
        ('event', 'api_version varchar(64) NOT NULL, type varchar(250) NOT NULL, data jsonb NOT NULL')
    LOOP
        EXECUTE format('CREATE TABLE djstripe_%s (%s)', model.column1, concat_ws(', ',
            'djstripe_id bigserial PRIMARY KEY, id varchar(255) NOT NULL UNIQUE, livemode boolean, created timestamptz,
             metadata jsonb, djstripe_created timestamptz NOT NULL, djstripe_updated timestamptz NOT NULL,
             stripe_data jsonb NOT NULL', nullif(model.column2, '')));
    END LOOP;
END $$;

CREATE TABLE djstripe_webhookeventtrigger (
    id bigserial PRIMARY KEY,
    remote_ip inet NOT NULL DEFAULT '127.0.0.1',
    headers jsonb NOT NULL DEFAULT '{}',
    body text NOT NULL,
    valid boolean NOT NULL,
    processed boolean NOT NULL,
    exception varchar(128) NOT NULL,
    traceback text NOT NULL,
    created timestamptz NOT NULL,
    updated timestamptz NOT NULL,
    event_id varchar(255) REFERENCES djstripe_event (id)
);

CREATE INDEX ON djstripe_customer (subscriber_id);
CREATE INDEX ON djstripe_price (product_id);
CREATE INDEX ON djstripe_subscription (customer_id);
CREATE INDEX ON djstripe_subscriptionitem (subscription_id);
CREATE INDEX ON djstripe_subscriptionitem (price_id);
CREATE INDEX ON djstripe_webhookeventtrigger (event_id);
