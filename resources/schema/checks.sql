-- What the functions that write have in common. The program takes a refusal's detail for its failure code.

create function readerdesk.refuse(code text, message text) returns void
language plpgsql set search_path = pg_catalog, pg_temp as $$
begin
    raise exception '%', message using errcode = 'RD001', detail = code;
end $$;

-- Null counts as false.
create function readerdesk.require(met boolean, message text) returns void
language plpgsql set search_path = pg_catalog, pg_temp as $$
begin
    if met is not true then
        perform readerdesk.refuse('bad_request', message);
    end if;
end $$;

-- `needed` is support or engineer.
create function readerdesk.role_name(needed text) returns name
language sql stable set search_path = pg_catalog, pg_temp as $$
    select case needed when 'support' then support_role else engineer_role end::name from readerdesk.settings
$$;

-- The first line of every function that a role may call to write.
create function readerdesk.require_role(needed text, because text default '') returns void
language plpgsql set search_path = pg_catalog, pg_temp as $$
begin
    if pg_has_role(session_user, readerdesk.role_name(needed), 'member') is not true then
        perform readerdesk.refuse('needs_' || needed, ltrim(format('%s The login %s does not hold the role %s.', because,
                                                                   session_user, readerdesk.role_name(needed))));
    end if;
end $$;

-- Later runs read these back.
create function readerdesk.require_holds(holds jsonb) returns void
language plpgsql set search_path = pg_catalog, pg_temp as $$
begin
    perform readerdesk.require(jsonb_typeof(holds) = 'array', 'What is held must be a list.');
    perform readerdesk.require(not exists (select from jsonb_array_elements(holds) hold
                                            where (jsonb_typeof(hold -> 'subscription') = 'string'
                                                   and length(hold ->> 'subscription') between 1 and 255
                                                   and hold ->> 'reason_code' ~ '^[a-z][a-z_]{2,63}$') is not true),
                               'Each hold needs a subscription and a reason code.');
end $$;

-- Null for anything but a plain time such as 2030-06-30T22:00:00Z, so that no stored text can make a view fail.
create function readerdesk.instant_or_null(written text) returns timestamptz
language plpgsql stable strict set search_path = pg_catalog, pg_temp as $$
begin
    return case when written ~ E'^\\d{4}-\\d\\d-\\d\\dT[\\d:.]+(Z|[+-][\\d:]+)$' then written::timestamptz end;
exception when data_exception then
    return null;
end $$;

-- Waits for any other transaction that is at work on this Stripe id.
create function readerdesk.take_turns(subject text) returns void
language sql set search_path = pg_catalog, pg_temp as $$
    select pg_advisory_xact_lock(hashtext('readerdesk'), hashtext(subject))
$$;
