-- What people decide about a reader: blocks, courtesies and endings.

create view readerdesk.blocks as
select reader_id, at, actor, reason, details @> '{"had_access": true}' as had_access
  from (select distinct on (reader_id) * from readerdesk.actions
         where kind in ('block', 'unblock') order by reader_id, at desc) latest
 where kind = 'block';

-- Those that still hold, by the ledger. A courtesy that the site has written over is left here, until a run has passed
-- its end and neither held nor skipped anything.
create view readerdesk.decisions as
select 'block' as kind, reader_id, null as subscription_id, at, actor, reason, null::jsonb as before, null::jsonb as after
  from readerdesk.blocks
union all
select case c.reason_code when 'courtesy' then 'courtesy' else 'ending' end, c.reader_id, c.subscription_id, c.at, c.actor,
       a.reason, c.before, c.after
  from readerdesk.entitlement_changes c join readerdesk.actions a on a.id = c.action_id
 where c.reason_code in ('courtesy', 'ended_by_decision')
   and not exists (select from readerdesk.entitlement_changes later
                    where later.reader_id = c.reader_id and later.id > c.id
                      and (later.subscription_id = c.subscription_id
                           or c.reason_code = 'courtesy' and later.reason_code like 'courtesy%'))
   and (c.reason_code <> 'courtesy'
        or exists (select from readerdesk.holds h where h.reader_id = c.reader_id)
        or not exists (select from readerdesk.reconciliation_runs
                        where complete and skipped = 0
                          and started_at > (c.after ->> 'current_period_end')::timestamptz));

-- The changes that made good something that the site had missed.
create view readerdesk.repairs as
select * from readerdesk.entitlement_changes where reason_code not in ('courtesy', 'courtesy_ended', 'ended_by_decision');

-- {reader_id, blocked, reason} gives {"changed": …}.
create function readerdesk.record_block(request jsonb) returns jsonb
language plpgsql security definer set search_path = pg_catalog, pg_temp set row_security = off set lock_timeout = '2s' as $$
declare
    blocking boolean := request ->> 'blocked';
    reader   text;
begin
    perform readerdesk.require_role('engineer');
    perform readerdesk.require(blocking is not null, 'Say whether the reader is to be blocked.');
    reader := readerdesk.site_reader(request ->> 'reader_id') ->> 'id';
    if blocking = readerdesk.is_blocked(reader) then
        return '{"changed": false}';
    end if;
    perform readerdesk.write_action(case when blocking then 'block' else 'unblock' end, reader, null,
                                    request ->> 'reason', 'recorded',
                                    details => jsonb_build_object('had_access', readerdesk.has_access(reader)));
    return '{"changed": true}';
end $$;

-- It waits for whoever else is deciding about this reader, and holds them off until the transaction ends.
create function readerdesk.is_blocked(reader text) returns boolean
language plpgsql set search_path = pg_catalog, pg_temp as $$
begin
    perform readerdesk.take_turns('reader ' || reader);
    return exists (select from readerdesk.blocks where reader_id = reader);
end $$;

create function readerdesk.require_unblocked(reader text) returns void
language plpgsql set search_path = pg_catalog, pg_temp as $$
begin
    if readerdesk.is_blocked(reader) then
        perform readerdesk.refuse('blocked', 'An engineer has blocked this reader, so nothing is granted.');
    end if;
end $$;

-- The end of the courtesy that the row still shows, if any.
create function readerdesk.courtesy_on(stored jsonb) returns timestamptz
language plpgsql set search_path = pg_catalog, pg_temp as $$
begin
    return (select until from readerdesk.decisions, cast(after ->> 'current_period_end' as timestamptz) until
             where kind = 'courtesy' and reader_id = stored ->> 'reader_id' and after -> 'status' = stored -> 'status'
               and (subscription_id = stored ->> 'stripe_id' or readerdesk.has_trait('one_row_per_reader'))
               and coalesce((stored ->> 'period_end')::timestamptz, until) = until);
end $$;

-- Runs leave a courtesy alone, so its limits are kept here.
create function readerdesk.require_fair_courtesy(reader text, stored jsonb, kind text, after jsonb) returns void
language plpgsql set search_path = pg_catalog, pg_temp as $$
declare
    until    timestamptz := after ->> 'current_period_end';
    since    timestamptz := until - interval '60 days';
    standing timestamptz := readerdesk.courtesy_on(stored);
    used     interval;
begin
    perform readerdesk.require_unblocked(reader);
    perform readerdesk.require(readerdesk.gives_access(after) and until between now() and now() + interval '366 days',
                               'A courtesy gives access, and ends within a year.');
    if kind = 'revoke' or not coalesce(until > standing, not readerdesk.has_access(reader)) then
        perform readerdesk.refuse('no_courtesy', 'The reader has access already, and a courtesy never shortens any.');
    elsif not exists (select from readerdesk.reconciliation_runs
                       where complete and finished_at > now() - interval '2 days') then
        perform readerdesk.refuse('no_courtesy', 'No run has completed in two days, so nothing would end the courtesy.');
    end if;
    select sum(greatest(least((given.after ->> 'current_period_end')::timestamptz, closed_at, now()), since)
               - greatest(at, since)) into used
      from (select c.*, lead(at) over (order by id) as closed_at from readerdesk.entitlement_changes c
             where reader_id = reader and reason_code like 'courtesy%') given
     where reason_code = 'courtesy';
    if coalesce(used, '0') + (until - now()) > interval '14 days 2 hours' then
        perform readerdesk.require_role('engineer', 'Support gives one reader at most 14 days in any 60.');
    end if;
end $$;
