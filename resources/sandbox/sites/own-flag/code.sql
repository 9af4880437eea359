CREATE FUNCTION sandbox.sign_up(address text, customer jsonb, owner text, at timestamptz) RETURNS sandbox.reader
LANGUAGE sql AS $$
    INSERT INTO users (email, password_hash, stripe_customer_id, created_at)
    VALUES (address, '$2b$10$secret', customer ->> 'id', at) RETURNING id::text, ''
$$;

-- The last payload wins, whichever subscription it is about.
CREATE FUNCTION sandbox.handle(d sandbox.delivery) RETURNS void LANGUAGE sql AS $$
    UPDATE users SET is_pro = d.body ->> 'status' IN ('active', 'trialing')
     WHERE d.verb IN ('created', 'updated', 'deleted') AND stripe_customer_id = d.body ->> 'customer'
$$;

CREATE FUNCTION sandbox.grants(reader text) RETURNS boolean LANGUAGE sql AS $$
    SELECT is_pro FROM users WHERE id = reader::int
$$;

CREATE FUNCTION sandbox.stored(wanted text) RETURNS SETOF sandbox.stored_row LANGUAGE sql AS $$
    SELECT (NULL::sandbox.stored_row).* WHERE false
$$;
