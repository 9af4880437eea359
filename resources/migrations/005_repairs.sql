-- The one way to change access. PL/pgSQL binds late, so billing's migrations never meet a dependency of ours.

create function readerdesk.state_of(subscription jsonb) returns jsonb
language sql immutable set search_path = pg_catalog, pg_temp as $$
    select jsonb_object_agg(field, subscription -> field)
      from unnest(array['status', 'plan_id', 'current_period_start', 'current_period_end', 'cancel_at_period_end',
                        'canceled_at']) field
$$;

create function readerdesk.loses_entitlements(old_plan uuid, new_plan uuid) returns boolean
language plpgsql stable set search_path = pg_catalog, pg_temp as $$
declare
    had  jsonb := (select entitlements from {{billing}}.plans where id = old_plan);
    gets jsonb := (select entitlements from {{billing}}.plans where id = new_plan);
begin
    return not jsonb_path_query_array(gets, 'strict $.features[*]', silent => true) @>
               jsonb_path_query_array(had, 'strict $.features[*] ? (@.type() == "string")', silent => true)
        or exists (select from jsonb_path_query(had, 'strict $.limits.keyvalue() ? (@.value.type() == "number")',
                                                silent => true) old,
                               lateral (select gets -> 'limits' -> (old ->> 'key') as value) new
                    where case jsonb_typeof(new.value) when 'number' then new.value else '0' end < old -> 'value');
end $$;

-- From before and after alone. No label that the caller gives is trusted.
create function readerdesk.classify_change(before jsonb, after jsonb) returns text
language plpgsql stable set search_path = pg_catalog, pg_temp as $$
declare
    rule    readerdesk.settings;
    old_end timestamptz := before ->> 'current_period_end';
    new_end timestamptz := after ->> 'current_period_end';
begin
    select * into strict rule from readerdesk.settings;
    if before is null then
        return 'grant';
    elsif before ->> 'status' <> all(rule.statuses) then
        return case when after ->> 'status' = any(rule.statuses) then 'grant' else 'correct' end;
    elsif after ->> 'status' <> all(rule.statuses)
       or (rule.until_period_end and coalesce(new_end, 'infinity') < coalesce(old_end, 'infinity'))
       or readerdesk.loses_entitlements((before ->> 'plan_id')::uuid, (after ->> 'plan_id')::uuid) then
        return 'revoke';
    end if;
    return case when new_end > old_end then 'extend' else 'correct' end;
end $$;

-- One row and its ledger row. Only apply_repairs may call it.
create function readerdesk.write_change(reader uuid, change jsonb, action uuid, handler_name text) returns void
language plpgsql set search_path = pg_catalog, pg_temp as $$
declare
    stored      record;
    wanted      record;
    before      jsonb;
    worked_out  text;
    -- Never ahead of this clock: a later marker would make billing drop real events.
    read_at     timestamptz := case when change ->> 'read_at' is not null
                                    then date_trunc('second', least((change ->> 'read_at')::timestamptz, now())) end;
    this_moment timestamp := clock_timestamp() at time zone 'UTC';
begin
    select * into wanted from jsonb_to_record(change -> 'after') as given(
        status text, plan_id uuid, current_period_start timestamptz, current_period_end timestamptz,
        cancel_at_period_end boolean, canceled_at timestamptz);
    select s.*, s.xmin::text as row_version into stored
      from {{billing}}.subscriptions s
     where s.processor_subscription_id = change ->> 'subscription'
       for no key update;
    if found then
        before := readerdesk.state_of(to_jsonb(stored));
    end if;
    if stored.row_version is distinct from change ->> 'version' then
        perform readerdesk.refuse('changed_meanwhile', 'The subscription has changed since it was compared.');
    elsif stored.customer_id <> reader then
        perform readerdesk.refuse('another_readers_subscription', 'The subscription belongs to another reader.');
    elsif before = to_jsonb(wanted) or (before is null and wanted.status = 'canceled') then
        perform readerdesk.refuse('bad_request', 'The change changes nothing.');
    end if;

    if before is null then
        insert into {{billing}}.subscriptions (account_id, customer_id, plan_id, processor_subscription_id, status,
                    current_period_start, current_period_end, cancel_at_period_end, canceled_at,
                    last_processor_event_at, created_at, updated_at)
        select c.owner_id, c.id, wanted.plan_id, change ->> 'subscription', wanted.status, wanted.current_period_start,
               wanted.current_period_end, wanted.cancel_at_period_end, wanted.canceled_at, read_at, this_moment,
               this_moment
          from {{billing}}.customers c
         where c.id = reader and c.owner_type = 'Account';
        if not found then
            perform readerdesk.refuse('not_an_account', 'Billing keeps subscriptions only for accounts.');
        end if;
    else
        update {{billing}}.subscriptions
           set status = wanted.status, plan_id = wanted.plan_id, current_period_start = wanted.current_period_start,
               current_period_end = wanted.current_period_end, cancel_at_period_end = wanted.cancel_at_period_end,
               canceled_at = wanted.canceled_at, updated_at = this_moment,
               last_processor_event_at = greatest(last_processor_event_at, read_at)
         where id = stored.id;
    end if;

    worked_out := readerdesk.classify_change(before, to_jsonb(wanted));
    if worked_out = 'revoke' then
        perform readerdesk.require_role('engineer');
    end if;
    insert into readerdesk.entitlement_changes (action_id, reader_id, subscription_id, kind, reason_code, cause,
                                                handler, marker, before, after)
    values (action, reader, change ->> 'subscription', worked_out, change ->> 'reason_code', change ->> 'cause',
            handler_name, greatest(stored.last_processor_event_at, read_at), before, to_jsonb(wanted));
end $$;

-- {reader_id, reason, run_id, checked, held: […],
--  changes: [{subscription, version, after, reason_code, cause, read_at}]} gives {"action_id": …}.
-- `version` is the row's xmin when it was compared, or null if there was no row. All is written, or nothing.
create function readerdesk.apply_repairs(request jsonb) returns jsonb
language plpgsql security definer
set search_path = pg_catalog, pg_temp set row_security = off set lock_timeout = '2s' set timezone = 'UTC' as $$
declare
    reader  uuid := request ->> 'reader_id';
    run     uuid := request ->> 'run_id';
    changes jsonb := coalesce(request -> 'changes', '[]');
    holds   jsonb := coalesce(request -> 'held', '[]');
    action  uuid := run;
    change  jsonb;
begin
    perform readerdesk.require_role(case when run is null then 'support' else 'engineer' end);
    if not exists (select from {{billing}}.customers where id = reader) then
        perform readerdesk.refuse('no_such_reader', 'Billing has no such reader.');
    end if;
    if run is null then
        insert into readerdesk.actions (kind, reader_id, reason) values ('reconcile', reader, request ->> 'reason')
        returning id into action;
        insert into readerdesk.action_results (action_id, result, message)
        values (action, case when holds <> '[]' then 'held' when changes <> '[]' then 'applied' else 'agreed' end,
                format('%s changed, %s held.', jsonb_array_length(changes), jsonb_array_length(holds)));
    else
        -- The share lock keeps the lease from passing to another run before this commits.
        perform from readerdesk.lease where run_id = run and expires_at > clock_timestamp() for share;
        if not found then
            perform readerdesk.refuse('lease_lost', 'This run no longer holds the lease, so it may not write.');
        end if;
    end if;

    for change in select jsonb_array_elements(changes) loop
        perform readerdesk.write_change(reader, change, action,
                                        case when run is null then 'readerdesk.reconcile' else 'readerdesk.run' end);
    end loop;
    insert into readerdesk.reconciliation_touches (action_id, reader_id, scheduled, checked, changed, held, reason)
    values (action, reader, run is not null, coalesce((request ->> 'checked')::integer, 0),
            jsonb_array_length(changes), holds, request ->> 'reason');
    return jsonb_build_object('action_id', action);
exception when unique_violation then
    -- Billing made the row, or another on the same plan, since the comparison.
    perform readerdesk.refuse('changed_meanwhile', 'The reader''s subscriptions have changed since they were compared.');
end $$;
