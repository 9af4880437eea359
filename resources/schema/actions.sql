-- Recording the actions that change no access.

create view readerdesk.activity as
select a.*, coalesce(r.result, 'outcome_unknown') as result, r.message as result_message
  from readerdesk.actions a left join readerdesk.action_results r on r.action_id = a.id;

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
        if coalesce(entry ->> 'kind', '') not in ('resend', 'resolve', 'reopen', 'acknowledge', 'exempt') then
            perform readerdesk.refuse('bad_request', 'That kind of action is not recorded this way.');
        end if;
        perform readerdesk.require(entry ->> 'subject' <> '', 'An action needs a subject.');
        perform readerdesk.require(jsonb_typeof(coalesce(entry -> 'details', '{}')) = 'object',
                                   'An action''s details must be an object.');
        perform readerdesk.require(entry ->> 'kind' <> 'exempt'
                                   or readerdesk.instant_or_null(entry #>> '{details,until}') is not null,
                                   'An exemption needs the time at which it ends.');
        -- The later of two resends must see the earlier, and a write must see an exemption.
        if entry ->> 'kind' in ('resend', 'exempt') then
            perform readerdesk.take_turns(entry ->> 'subject');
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
