-- Runs over many readers: their lease, what they hold, and exemptions.

-- A subscription's latest exemption decides.
create view readerdesk.exemptions as
select *
  from (select distinct on (subject) subject as subscription_id, reader_id, at, actor, reason, until
          from readerdesk.actions, readerdesk.instant_or_null(details ->> 'until') until
         where kind = 'exempt' and until is not null
         order by subject, at desc) latest
 where until > now();

-- Less those that an engineer has since reconciled or answered with a block, or whose subscription anyone has repaired.
-- A block takes no access away, so it answers nothing for a reader who has some.
-- An acknowledgement lasts while the hold and its reason do.
create view readerdesk.open_holds as
select h.*, a.at as acknowledged_at, a.actor as acknowledged_by, a.reason as acknowledged_because,
       e.until as exempt_until
  from readerdesk.holds h
  left join readerdesk.exemptions e using (subscription_id)
  left join lateral (select at, actor, reason from readerdesk.actions
                      where subject = h.subscription_id and kind = 'acknowledge' and at >= h.since
                        and details ->> 'reason_code' = h.reason_code
                      order by at desc limit 1) a on true
 where h.reason_code <> 'blocked'
   and not (h.reason_code = 'needs_decision'
            and exists (select from readerdesk.blocks b where b.reader_id = h.reader_id and not b.had_access))
   and not exists (select from readerdesk.reconciliation_touches t
                    where t.reader_id = h.reader_id and t.at > h.seen_at and t.settles_holds
                      and not t.held @> jsonb_build_array(jsonb_build_object('subscription', h.subscription_id)))
   and not exists (select from readerdesk.entitlement_changes c
                     join readerdesk.reconciliation_touches t using (action_id, reader_id)
                    where c.subscription_id = h.subscription_id and c.at > h.seen_at
                      and c.reason_code not like 'courtesy%'
                      and not t.held @> jsonb_build_array(jsonb_build_object('subscription', h.subscription_id)));

-- {scope, reason, lease_seconds, details} gives {"run_id": …}, or refuses while another run holds the lease.
create function readerdesk.begin_run(request jsonb) returns jsonb
language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
declare
    run uuid := gen_random_uuid();
begin
    perform readerdesk.require_role('engineer');
    perform readerdesk.require(request ->> 'scope' in ('recent', 'all')
                               and jsonb_typeof(coalesce(request -> 'details', '{}')) = 'object',
                               'A run needs a scope, and its details must be an object.');
    insert into readerdesk.lease as held (run_id, expires_at)
    values (run, clock_timestamp() + least((request ->> 'lease_seconds')::integer, 300) * interval '1 second')
        on conflict (only_row) do update set run_id = excluded.run_id, expires_at = excluded.expires_at
     where held.expires_at <= clock_timestamp();
    if not found then
        perform readerdesk.refuse('run_in_progress', 'Another run is at work.');
    end if;
    insert into readerdesk.actions (id, kind, subject, reason, details)
    values (run, 'run', request ->> 'scope', request ->> 'reason', coalesce(request -> 'details', '{}'));
    return jsonb_build_object('run_id', run);
end $$;

-- {run_id, lease_seconds}. A lease that has expired can be renewed, unless another run has taken it since.
create function readerdesk.renew_lease(request jsonb) returns jsonb
language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
begin
    perform readerdesk.require_role('engineer');
    update readerdesk.lease
       set expires_at = clock_timestamp() + least((request ->> 'lease_seconds')::integer, 300) * interval '1 second'
     where run_id = (request ->> 'run_id')::uuid;
    if not found then
        perform readerdesk.refuse('lease_lost', 'This run fell silent for so long that another has taken over.');
    end if;
    return '{}';
end $$;

-- {run_id, complete, checked, requests, result, message, skipped: [subscription…],
--  held: [{subscription, reader_id, customer, reason_code, message, cause, change}]}. It gives the lease back.
create function readerdesk.finish_run(request jsonb) returns jsonb
language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
declare
    run        uuid := request ->> 'run_id';
    whole      boolean := request ->> 'complete';
    held_now   jsonb := coalesce(request -> 'held', '[]');
    left_alone jsonb := coalesce(request -> 'skipped', '[]');
    began      timestamptz := clock_timestamp();
begin
    perform readerdesk.require_role('engineer');
    perform readerdesk.require_holds(held_now);
    insert into readerdesk.reconciliation_runs (action_id, scope, started_at, complete, checked, held, skipped, requests)
    select id, subject, at, whole, (request ->> 'checked')::integer, jsonb_array_length(held_now),
           jsonb_array_length(left_alone), (request ->> 'requests')::integer
      from readerdesk.actions where id = run and kind = 'run' and actor = session_user;
    if not found then
        perform readerdesk.refuse('bad_request', 'This login began no such run.');
    end if;
    insert into readerdesk.action_results (action_id, result, message)
    values (run, request ->> 'result', request ->> 'message');

    delete from readerdesk.lease where run_id = run;
    if found and whole then
        -- What was mended and is held again is a new hold, to be acknowledged anew.
        delete from readerdesk.holds h
         where not exists (select from readerdesk.open_holds o where o.subscription_id = h.subscription_id);
        insert into readerdesk.holds (subscription_id, reader_id, customer_id, reason_code, message, cause, change)
        select distinct on (subscription) subscription, reader_id, customer, reason_code, message, cause, change
          from jsonb_to_recordset(held_now) as h (subscription text, reader_id text, customer text, reason_code text,
                                                  message text, cause text, change text)
         order by subscription, reason_code
            on conflict (subscription_id) do update
           set (reader_id, customer_id, reason_code, message, cause, change, seen_at) =
               (excluded.reader_id, excluded.customer_id, excluded.reason_code, excluded.message,
                coalesce(excluded.cause, holds.cause), excluded.change, excluded.seen_at);
        delete from readerdesk.holds
         where seen_at < began and not left_alone ? subscription_id;
    end if;
    return '{}';
end $$;
