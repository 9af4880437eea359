-- The ledger only grows, for its owner too.

create function readerdesk.refuse_rewrite() returns trigger
language plpgsql set search_path = pg_catalog, pg_temp as $$
begin
    raise exception 'readerdesk.% is append-only', tg_table_name;
end $$;

do $$
declare
    ledger text;
begin
    foreach ledger in array array['actions', 'action_results', 'entitlement_changes', 'reconciliation_touches',
                                  'link_entries', 'reconciliation_runs'] loop
        execute format('create trigger append_only before update or delete or truncate on readerdesk.%I
                        for each statement execute function readerdesk.refuse_rewrite()', ledger);
    end loop;
end $$;

-- An action that is over as soon as it is recorded.
create function readerdesk.write_action(kind text, reader text, subject text, reason text, result text,
                                        message text default null, details jsonb default '{}') returns uuid
language sql set search_path = pg_catalog, pg_temp as $$
    with intent as (insert into readerdesk.actions (kind, reader_id, subject, reason, details)
                    values ($1, $2, $3, $4, $7) returning id)
    insert into readerdesk.action_results (action_id, result, message) select id, $5, $6 from intent returning action_id
$$;
