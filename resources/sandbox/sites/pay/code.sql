CREATE FUNCTION sandbox.sign_up(address text, customer jsonb, owner text, at timestamptz) RETURNS sandbox.reader
LANGUAGE sql AS $$
    WITH person AS (
        INSERT INTO users (email, encrypted_password, created_at, updated_at) VALUES (address, '$2a$12$secret', at, at) RETURNING id
    ), payer AS (
        INSERT INTO pay_customers (owner_type, owner_id, processor, processor_id, "default", type, created_at, updated_at)
        SELECT 'User', id, 'stripe', customer ->> 'id', true, 'Pay::Stripe::Customer', at, at FROM person WHERE customer IS NOT NULL
    )
    SELECT id::text, '' FROM person
$$;

-- Reads afresh, and does nothing for a customer that it does not know. A void pause begins when the paid period ends.
CREATE FUNCTION sandbox.handle(d sandbox.delivery) RETURNS void LANGUAGE sql AS $$
    INSERT INTO pay_subscriptions AS old (customer_id, name, type, processor_id, processor_plan, quantity, status,
                                          current_period_start, current_period_end, trial_ends_at, ends_at, pause_behavior,
                                          pause_starts_at, pause_resumes_at, metadata, object, created_at, updated_at)
    SELECT c.id, coalesce(s #>> '{metadata,pay_name}', 'default'), 'Pay::Stripe::Subscription', s ->> 'id', sandbox.price(s),
           (sandbox.item(s) ->> 'quantity')::int, s ->> 'status', sandbox.period(s, 'start'), ends,
           CASE WHEN s ->> 'trial_end' IS NOT NULL THEN least(sandbox.time(s, 'trial_end'), sandbox.time(s, 'ended_at')) END,
           coalesce(sandbox.time(s, 'ended_at'), sandbox.time(s, 'cancel_at'),
                    CASE WHEN (s ->> 'cancel_at_period_end')::boolean THEN ends END),
           s #>> '{pause_collection,behavior}', CASE WHEN s #>> '{pause_collection,behavior}' = 'void' THEN ends END,
           sandbox.time(s -> 'pause_collection', 'resumes_at'), s -> 'metadata', s, sandbox.time(s, 'created'), d.at
      FROM (SELECT d.fresh AS s, sandbox.period(d.fresh, 'end') AS ends) given
      JOIN pay_customers c ON c.processor = 'stripe' AND c.processor_id = s ->> 'customer'
     WHERE d.verb IN ('created', 'updated', 'deleted') OR d.event ->> 'type' IN ('checkout.session.completed', 'invoice.updated')
        ON CONFLICT (customer_id, processor_id) DO UPDATE
       SET (processor_plan, quantity, status, current_period_start, current_period_end, trial_ends_at, ends_at, pause_behavior,
            pause_resumes_at, metadata, object, updated_at)
         = (excluded.processor_plan, excluded.quantity, excluded.status, excluded.current_period_start,
            excluded.current_period_end, excluded.trial_ends_at, excluded.ends_at, excluded.pause_behavior,
            excluded.pause_resumes_at, excluded.metadata, excluded.object, excluded.updated_at),
           pause_starts_at = CASE WHEN excluded.pause_behavior = 'void' THEN coalesce(old.pause_starts_at, excluded.pause_starts_at) END
$$;

-- It answers 200 once the job is queued. A row stays for each job that did not succeed.
CREATE OR REPLACE FUNCTION sandbox.receive(d sandbox.delivery) RETURNS int LANGUAGE plpgsql AS $$
BEGIN
    IF d.event ->> 'type' NOT IN ('invoice.paid', 'ping') AND (d.fate = 'crash' OR sandbox.attempt(d) IS NOT NULL) THEN
        INSERT INTO pay_webhooks (processor, event_type, event, created_at, updated_at)
        VALUES ('stripe', d.event ->> 'type', d.event, d.at, d.at);
    END IF;
    RETURN 200;
END $$;

CREATE OR REPLACE FUNCTION sandbox.outcome(event text) RETURNS text LANGUAGE sql AS $$
    SELECT CASE WHEN EXISTS (SELECT FROM pay_webhooks w WHERE w.event ->> 'id' = $1) THEN 'unprocessed' ELSE 'absent' END
$$;

CREATE FUNCTION sandbox.grants(reader text) RETURNS boolean LANGUAGE sql AS $$
    SELECT EXISTS (
        SELECT FROM pay_customers c JOIN pay_subscriptions s ON s.customer_id = c.id
         WHERE (c.owner_type, c.owner_id) = ('User', reader::bigint) AND c."default" AND c.deleted_at IS NULL AND s.name = 'default'
           AND (s.status = 'active' AND coalesce(least(s.pause_starts_at, s.ends_at), 'infinity') > now()
                OR s.status IN ('trialing', 'active') AND s.trial_ends_at > now()))
$$;

CREATE FUNCTION sandbox.stored(wanted text) RETURNS SETOF sandbox.stored_row LANGUAGE sql AS $$
    SELECT id::text, status, processor_plan, current_period_start::timestamptz, current_period_end::timestamptz,
           NULL::timestamptz, updated_at::timestamptz, ends_at IS NOT NULL AND status <> 'canceled'
      FROM pay_subscriptions WHERE processor_id = wanted
$$;
