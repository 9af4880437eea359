-- A stored id is dropped, even one that failed. The site's job calls Cashier, on the sync queue.
CREATE OR REPLACE FUNCTION sandbox.receive(d sandbox.delivery) RETURNS int LANGUAGE plpgsql AS $$
DECLARE
    error text;
BEGIN
    IF sandbox.outcome(d.event ->> 'id') <> 'absent' THEN
        RETURN 200;
    END IF;
    error := sandbox.attempt(d);
    INSERT INTO webhook_calls (name, url, headers, payload, exception, created_at, updated_at)
    VALUES ('stripe', 'https://example.test/stripe', '{}', d.event::json,
            CASE WHEN error IS NOT NULL THEN json_build_object('code', 0, 'message', error, 'trace', '#0 {main}') END,
            date_trunc('second', d.at), date_trunc('second', d.at));
    RETURN CASE WHEN d.fate = 'crash' THEN 502 WHEN error IS NULL THEN 200 ELSE d.on_failure END;
END $$;

CREATE OR REPLACE FUNCTION sandbox.outcome(event text) RETURNS text LANGUAGE sql AS $$
    SELECT coalesce((SELECT coalesce('failed:' || (exception::json ->> 'message'), 'handled') FROM webhook_calls
                      WHERE strpos(payload::text, event) > 0 LIMIT 1), 'absent')
$$;
