-- Recording the actions that change no access.

create function readerdesk.refuse(code text, message text) returns void
language plpgsql set search_path = pg_catalog, pg_temp as $$
begin
    raise exception '%', message using errcode = 'RD001', detail = code;
end $$;

-- {"actions": [{kind, reader_id, subject, reason, details, result, message}]} gives {"ids": […]}.
-- Without a result, only the intent is recorded.
create function readerdesk.record_actions(request jsonb) returns jsonb
language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
declare
    entry    jsonb;
    recorded uuid;
    ids      jsonb := '[]';
begin
    perform readerdesk.require_role('engineer');
    for entry in select jsonb_array_elements(request -> 'actions') loop
        if coalesce(entry ->> 'kind', '') not in ('resend', 'resolve', 'acknowledge', 'exempt') then
            perform readerdesk.refuse('bad_request', 'That kind of action is not recorded this way.');
        end if;
        -- Of two resends at once, the later must see the earlier, so that Stripe is asked once.
        if entry ->> 'kind' = 'resend' then
            perform pg_advisory_xact_lock(hashtext('readerdesk'), hashtext(entry ->> 'subject'));
        end if;
        insert into readerdesk.actions (kind, reader_id, subject, reason, details)
        values (entry ->> 'kind', nullif(entry ->> 'reader_id', ''), entry ->> 'subject', entry ->> 'reason',
                coalesce(entry -> 'details', '{}'))
        returning id into recorded;
        if entry ->> 'result' <> '' then
            insert into readerdesk.action_results (action_id, result, message)
            values (recorded, entry ->> 'result', entry ->> 'message');
        end if;
        ids := ids || to_jsonb(recorded);
    end loop;
    return jsonb_build_object('ids', ids);
end $$;

-- {action_id, result, message}. Only the login that recorded the intent records its result, and only once.
create function readerdesk.record_result(request jsonb) returns jsonb
language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
begin
    perform readerdesk.require_role('engineer');
    insert into readerdesk.action_results (action_id, result, message)
    select id, request ->> 'result', request ->> 'message'
      from readerdesk.actions
     where id = (request ->> 'action_id')::uuid and actor = session_user
    on conflict do nothing;
    return jsonb_build_object('recorded', found);
end $$;

-- {reader_id, customer_id, linked, reason} gives {"changed": …}.
create function readerdesk.record_link(request jsonb) returns jsonb
language plpgsql security definer set search_path = pg_catalog, pg_temp set row_security = off as $$
declare
    reader     uuid := request ->> 'reader_id';
    customer   text := request ->> 'customer_id';
    linking    boolean := request ->> 'linked';
    in_ledger  uuid;
    in_billing uuid;
    recorded   uuid;
begin
    perform readerdesk.require_role('engineer');
    perform pg_advisory_xact_lock(hashtext('readerdesk'), hashtext(customer));
    if not exists (select from {{billing}}.customers where id = reader) then
        perform readerdesk.refuse('no_such_reader', 'Billing has no such reader.');
    end if;
    select reader_id into in_ledger from readerdesk.links where customer_id = customer;
    select id into in_billing from {{billing}}.customers where processor_customer_id = customer;
    if in_ledger <> reader or (linking and in_billing <> reader) then
        perform readerdesk.refuse('another_readers_customer', format('%s belongs to another reader.', customer));
    end if;
    if linking = (in_ledger is not null) or (linking and in_billing is not null) then
        return jsonb_build_object('changed', false);
    end if;

    insert into readerdesk.actions (kind, reader_id, subject, reason)
    values (case when linking then 'link' else 'unlink' end, reader, customer, request ->> 'reason')
    returning id into recorded;
    insert into readerdesk.link_entries (action_id, customer_id, reader_id, linked)
    values (recorded, customer, reader, linking);
    insert into readerdesk.action_results (action_id, result) values (recorded, 'recorded');
    return jsonb_build_object('changed', true);
end $$;
