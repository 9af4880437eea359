-- @stripe/sync-engine 1.0. A row is the whole object, and all other columns of it are generated.
CREATE SCHEMA stripe;

CREATE TABLE stripe.accounts (
    _raw_data jsonb NOT NULL,
    id text GENERATED ALWAYS AS (_raw_data ->> 'id') STORED PRIMARY KEY,
    api_key_hashes text[] NOT NULL DEFAULT '{}'
);
INSERT INTO stripe.accounts (_raw_data) VALUES ('{"id": "acct_1SandboxMorningCourier"}');

CREATE TABLE stripe._managed_webhooks (id text PRIMARY KEY, url text NOT NULL, secret text NOT NULL, account_id text NOT NULL);
INSERT INTO stripe._managed_webhooks SELECT 'we_billing', 'https://example.test/webhooks', 'whsec_sandbox', id FROM stripe.accounts;

CREATE FUNCTION public.set_updated_at() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW._updated_at = now();
    RETURN NEW;
END $$;

DO $$
DECLARE
    mirror record;
BEGIN
    FOR mirror IN VALUES ('customers', '{email,name}'::text[]), ('products', '{name}'), ('prices', '{nickname,product}'),
                         ('subscriptions', '{customer,status}'), ('subscription_items', '{subscription,price}')
    LOOP
        EXECUTE format('CREATE TABLE stripe.%1$I (
                            _raw_data jsonb NOT NULL, _last_synced_at timestamptz, _updated_at timestamptz NOT NULL DEFAULT now(),
                            _account_id text NOT NULL REFERENCES stripe.accounts, %2$s, PRIMARY KEY (id));
                        CREATE INDEX ON stripe.%1$I (_account_id);
                        CREATE TRIGGER handle_updated_at BEFORE UPDATE ON stripe.%1$I FOR EACH ROW EXECUTE FUNCTION set_updated_at()',
                       mirror.column1,
                       (SELECT string_agg(format('%1$I text GENERATED ALWAYS AS (_raw_data ->> %1$L) STORED', field), ', ')
                          FROM unnest('{id}' || mirror.column2) field));
    END LOOP;
END $$;
