CREATE OR REPLACE FUNCTION sandbox.add_plan(price jsonb, features jsonb, at timestamptz) RETURNS text LANGUAGE sql AS $$
    INSERT INTO plans (name, slug, processor_product_id, processor_price_id, amount_cents, currency, "interval",
                       entitlements, created_at, updated_at)
    VALUES (price ->> 'nickname', price ->> 'id', price ->> 'product', price ->> 'id', (price ->> 'unit_amount')::int,
            upper(price ->> 'currency'), price #>> '{recurring,interval}', jsonb_build_object('features', features), at, at)
    RETURNING id::text
$$;

CREATE FUNCTION sandbox.sign_up(address text, customer jsonb, owner text, at timestamptz) RETURNS sandbox.reader
LANGUAGE sql AS $$
    INSERT INTO customers (owner_type, owner_id, processor, processor_customer_id, email, created_at, updated_at)
    VALUES (owner, gen_random_uuid(), 'stripe', customer ->> 'id', address, at, at)
    RETURNING id::text, owner_id::text
$$;

CREATE FUNCTION sandbox.announce(d sandbox.delivery, kind text, about text, content jsonb) RETURNS void LANGUAGE sql AS $$
    INSERT INTO outbox_events (event_type, source, subject, time, data, created_at)
    VALUES ('billing.' || kind, 'billing', about, sandbox.time(d.event, 'created'), content, d.at)
$$;

CREATE FUNCTION sandbox.iso(at timestamptz) RETURNS text LANGUAGE sql AS $$
    SELECT to_char(at, 'YYYY-MM-DD"T"HH24:MI:SS"Z"')
$$;

CREATE FUNCTION sandbox.announce_payment(d sandbox.delivery, result text, amount text) RETURNS text LANGUAGE sql AS $$
    SELECT sandbox.announce(d, 'payment.' || result, coalesce(d.body ->> 'subscription', d.body ->> 'customer', ''),
        jsonb_build_object('processor', 'stripe', 'processor_event_id', d.event -> 'id',
                           'customer_id', coalesce(d.body ->> 'customer', ''), 'subscription_id', d.body ->> 'subscription',
                           'invoice_id', CASE WHEN d.body ->> 'object' = 'invoice' THEN d.body -> 'id' END,
                           'amount', jsonb_build_object('amount_minor', coalesce(d.body -> amount, '0'),
                                                        'currency', upper(d.body ->> 'currency'))));
    SELECT NULL
$$;

-- Billing looks for the period at the top level only, so the newer shape gives it null.
CREATE FUNCTION sandbox.apply_subscription(d sandbox.delivery) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    old record; reader record; plan record; row_id text; content jsonb; ignored text;
    state text := coalesce(d.body ->> 'status', '');
    made timestamptz := sandbox.time(d.event, 'created');
    starts timestamptz := sandbox.time(d.body, 'current_period_start');
    ends timestamptz := sandbox.time(d.body, 'current_period_end');
    canceled timestamptz := sandbox.time(d.body, 'canceled_at');
    leaving boolean := coalesce((d.body ->> 'cancel_at_period_end')::boolean, false);
    named uuid := substring(d.body #>> '{metadata,cafaye_customer_id}' FROM '^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$');
BEGIN
    IF state NOT IN ('trialing', 'active', 'past_due', 'unpaid', 'canceled') THEN
        RETURN format('failed:ArgumentError: unknown target status "%s"', state);
    END IF;
    SELECT * INTO old FROM subscriptions WHERE processor_subscription_id = d.body ->> 'id';
    SELECT * INTO plan FROM plans WHERE processor_price_id = sandbox.price(d.body);
    SELECT * INTO reader FROM customers
     WHERE id = coalesce((SELECT id FROM customers WHERE id = named),
                         (SELECT id FROM customers WHERE processor_customer_id = d.body ->> 'customer'));
    ignored := CASE
        WHEN old.status = 'canceled' THEN 'canceled_is_terminal'
        WHEN old.id IS NULL AND d.verb = 'updated' THEN 'no_subscription_to_update'
        WHEN made < old.last_processor_event_at THEN 'stale_delivery'
        WHEN reader.owner_type IS DISTINCT FROM 'Account' THEN 'unknown_customer'
        WHEN old.account_id <> reader.owner_id THEN 'account_mismatch'
        WHEN plan.id IS NULL THEN 'unknown_plan'
        WHEN (old.plan_id, old.status::text, old.cancel_at_period_end, old.current_period_start, old.current_period_end,
              old.canceled_at) IS NOT DISTINCT FROM (plan.id, state, leaving, starts, ends, canceled)
            THEN 'no_change_to_record' END;
    IF ignored IS NOT NULL THEN
        RETURN 'ignored:' || ignored;
    END IF;

    INSERT INTO subscriptions (processor_subscription_id, account_id, customer_id, plan_id, status, current_period_start,
                               current_period_end, cancel_at_period_end, canceled_at, last_processor_event_at,
                               created_at, updated_at)
    VALUES (d.body ->> 'id', reader.owner_id, reader.id, plan.id, state, starts, ends, leaving, canceled, made, d.at, d.at)
        ON CONFLICT (processor_subscription_id) DO UPDATE
       SET plan_id = plan.id, status = state, current_period_start = starts, current_period_end = ends,
           cancel_at_period_end = leaving, canceled_at = canceled, last_processor_event_at = made, updated_at = d.at
    RETURNING id INTO row_id;

    content := jsonb_build_object('subscription_id', row_id, 'account_id', reader.owner_id, 'plan_id', plan.id,
                                  'currency', plan.currency, 'status', state);
    IF old.id IS NULL AND state <> 'canceled' THEN
        -- The one outbox type that does not name its event.
        PERFORM sandbox.announce(d, 'subscription.started', row_id, content || jsonb_build_object('started_at', sandbox.iso(made)));
    ELSE
        PERFORM sandbox.announce(d, CASE state WHEN 'canceled' THEN 'subscription.canceled' ELSE 'subscription.updated' END, row_id,
            content || jsonb_build_object('processor', 'stripe', 'processor_event_id', d.event -> 'id',
                                          'processor_subscription_id', d.body -> 'id', 'cancel_at_period_end', leaving,
                                          'current_period_start', sandbox.iso(starts),
                                          'current_period_end', sandbox.iso(ends), 'canceled_at', sandbox.iso(canceled)));
    END IF;
    RETURN NULL;
END $$;

-- Returns the row's `error`.
CREATE FUNCTION sandbox.handle(d sandbox.delivery) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    kind text := d.event ->> 'type';
BEGIN
    RETURN CASE
        WHEN d.verb IN ('created', 'updated', 'deleted') THEN sandbox.apply_subscription(d)
        WHEN kind = 'invoice.paid' THEN sandbox.announce_payment(d, 'succeeded', 'amount_paid')
        WHEN kind = 'invoice.payment_failed' THEN sandbox.announce_payment(d, 'failed', 'amount_due')
        WHEN kind = 'checkout.session.completed' AND d.body ->> 'mode' = 'payment'
            THEN sandbox.announce_payment(d, 'succeeded', 'amount_total')
        WHEN kind = 'checkout.session.completed' THEN 'ignored:subscription_mode_is_restated_by_the_subscription_lifecycle'
        WHEN kind = 'ping' THEN 'ignored:connectivity_check'
        ELSE 'ignored:unhandled_event_type' END;
EXCEPTION
    WHEN unique_violation THEN RETURN 'ignored:duplicate_delivery';
    WHEN OTHERS THEN RETURN 'failed:ActiveRecord::StatementInvalid: ERROR:  ' || SQLERRM;
END $$;

-- A finished row is never run again.
CREATE OR REPLACE FUNCTION sandbox.receive(d sandbox.delivery) RETURNS int LANGUAGE plpgsql AS $$
DECLARE
    result text;
BEGIN
    INSERT INTO processor_webhooks (processor, stripe_event_id, type, payload, created_at, updated_at)
    VALUES ('stripe', d.event ->> 'id', d.event ->> 'type', d.event, d.at, d.at) ON CONFLICT (stripe_event_id) DO NOTHING;
    IF d.fate = 'crash' THEN
        RETURN 502;
    END IF;
    IF sandbox.outcome(d.event ->> 'id') = 'unprocessed' THEN
        result := CASE d.fate WHEN 'normal' THEN sandbox.handle(d) WHEN 'raise' THEN 'failed:' || d.failure END;
        UPDATE processor_webhooks SET processed_at = d.at, updated_at = d.at, error = result
         WHERE stripe_event_id = d.event ->> 'id';
    END IF;
    RETURN 200;
END $$;

CREATE OR REPLACE FUNCTION sandbox.outcome(event text) RETURNS text LANGUAGE sql AS $$
    SELECT coalesce((SELECT CASE WHEN processed_at IS NULL THEN 'unprocessed' ELSE coalesce(error, 'handled') END
                       FROM processor_webhooks WHERE stripe_event_id = event), 'absent')
$$;

CREATE OR REPLACE FUNCTION sandbox.record(event jsonb, at timestamptz) RETURNS void LANGUAGE sql AS $$
    INSERT INTO processor_webhooks (processor, stripe_event_id, type, payload, processed_at, created_at, updated_at)
    VALUES ('stripe', event ->> 'id', event ->> 'type', event, at, at, at)
$$;

-- No outbox row either.
CREATE OR REPLACE FUNCTION sandbox.enrol(customer jsonb, subscription jsonb) RETURNS void LANGUAGE sql AS $$
    INSERT INTO subscriptions (account_id, customer_id, plan_id, processor_subscription_id, status, current_period_start,
                               current_period_end, last_processor_event_at, created_at, updated_at)
    SELECT r.account_id::uuid, r.id::uuid, (SELECT id FROM plans WHERE processor_price_id = sandbox.price(subscription)),
           subscription ->> 'id', subscription ->> 'status', at, sandbox.period(subscription, 'end'), at, at, at
      FROM sandbox.period(subscription, 'start') at, sandbox.sign_up(customer ->> 'email', customer, 'Account', at) r
$$;

-- With access that ends with the period, as a World's configuration has it.
CREATE FUNCTION sandbox.grants(reader text) RETURNS boolean LANGUAGE sql AS $$
    SELECT EXISTS (SELECT FROM subscriptions WHERE customer_id = reader::uuid AND status <> 'canceled'
                                               AND coalesce(current_period_end > now(), true))
$$;

CREATE FUNCTION sandbox.stored(wanted text) RETURNS SETOF sandbox.stored_row LANGUAGE sql AS $$
    SELECT s.id::text, s.status, p.processor_price_id, s.current_period_start, s.current_period_end, s.canceled_at,
           s.last_processor_event_at, s.cancel_at_period_end
      FROM subscriptions s JOIN plans p ON p.id = s.plan_id WHERE s.processor_subscription_id = wanted
$$;
