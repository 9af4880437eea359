-- Over supabase-sync's code: the same habits on other tables.
CREATE OR REPLACE FUNCTION sandbox.upsert(relation regclass, object jsonb, marker timestamptz) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format('INSERT INTO %s AS old (_raw_data, _last_synced_at, _updated_at, _account_id) SELECT $1, $2, $2, id FROM stripe.accounts
                    ON CONFLICT (id) DO UPDATE SET _raw_data = $1, _last_synced_at = $2
                    WHERE old._last_synced_at IS NULL OR old._last_synced_at < $2', relation) USING object, marker;
END $$;

CREATE OR REPLACE FUNCTION sandbox.drop_other_items(s jsonb) RETURNS void LANGUAGE sql AS $$
    UPDATE stripe.subscription_items SET _raw_data = _raw_data || '{"deleted": true}'
     WHERE subscription = s ->> 'id' AND NOT jsonb_path_query_array(s, '$.items.data[*].id') ? id
$$;

CREATE OR REPLACE FUNCTION sandbox.stored(wanted text) RETURNS SETOF sandbox.stored_row LANGUAGE sql AS $$
    SELECT id, status, sandbox.price(_raw_data), sandbox.period(_raw_data, 'start'), sandbox.period(_raw_data, 'end'),
           sandbox.time(_raw_data, 'canceled_at'), _last_synced_at, (_raw_data ->> 'cancel_at_period_end')::boolean
      FROM stripe.subscriptions WHERE id = wanted
$$;
