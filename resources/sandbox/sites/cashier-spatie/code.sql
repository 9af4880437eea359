-- A stored id is dropped, even one that failed. The site's job calls Cashier, on the sync queue.
CREATE OR REPLACE FUNCTION sandbox.receive(d sandbox.delivery) RETURNS int LANGUAGE plpgsql AS $$
DECLARE
    error text;
BEGIN
    IF sandbox.outcome(d.event ->> 'id') <> 'absent' THEN
        RETURN 200;
    END IF;
    error := sandbox.attempt(d);
    PERFORM sandbox.record(d.event, d.at);
    UPDATE webhook_calls SET exception = json_build_object('code', 0, 'message', error, 'trace', '#0 {main}')
     WHERE id = lastval() AND error IS NOT NULL;
    RETURN CASE WHEN d.fate = 'crash' THEN 502 WHEN error IS NULL THEN 200 ELSE d.on_failure END;
END $$;

CREATE OR REPLACE FUNCTION sandbox.outcome(event text) RETURNS text LANGUAGE sql AS $$
    SELECT coalesce((SELECT coalesce('failed:' || (exception::json ->> 'message'), 'handled') FROM webhook_calls
                      WHERE strpos(payload::text, event) > 0 LIMIT 1), 'absent')
$$;

CREATE OR REPLACE FUNCTION sandbox.record(event jsonb, at timestamptz) RETURNS void LANGUAGE sql AS $$
    INSERT INTO webhook_calls (name, url, headers, payload, created_at, updated_at)
    VALUES ('stripe', 'https://example.test/stripe', '{}', event::json, date_trunc('second', at), date_trunc('second', at))
$$;
