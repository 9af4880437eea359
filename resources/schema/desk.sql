-- Notes and escalations. One about a Stripe customer who is no reader has no reader_id, and that customer as its subject.

create view readerdesk.open_escalations as
select e.*
  from readerdesk.activity e
 where e.kind = 'escalate'
   and not exists (select from readerdesk.actions c where c.kind = 'close_escalation' and c.details ->> 'escalation' = e.id::text);

-- Whom {reader_id} or {customer_id} means by now. One of the two results is null.
create function readerdesk.addressee(request jsonb, out reader text, out customer text)
language plpgsql set search_path = pg_catalog, pg_temp as $$
begin
    if request ->> 'reader_id' <> '' then
        reader := readerdesk.site_reader(request ->> 'reader_id') ->> 'id';
        return;
    end if;
    perform readerdesk.require(request ->> 'customer_id' ~ E'^\\S{1,255}$', 'That needs a reader or a Stripe customer.');
    reader := coalesce((select c ->> 'reader_id' from readerdesk.site_rows('customers', 'customer_id', request ->> 'customer_id') c limit 1),
                       (select reader_id from readerdesk.links where customer_id = request ->> 'customer_id'));
    customer := case when reader is null then request ->> 'customer_id' end;
end $$;

create function readerdesk.write_desk_entry(kind text, reader text, customer text, reason text, details jsonb default '{}') returns uuid
language sql set search_path = pg_catalog, pg_temp as $$
    with entry as (insert into readerdesk.actions (kind, reader_id, subject, reason, details) values ($1, $2, $3, $4, $5) returning id)
    insert into readerdesk.action_results (action_id, result) select id, 'recorded' from entry returning action_id
$$;

-- {reader_id or customer_id, text} gives the note.
create function readerdesk.record_note(request jsonb) returns jsonb
language plpgsql security definer set search_path = pg_catalog, pg_temp set row_security = off set lock_timeout = '2s' as $$
declare
    recorded uuid;
begin
    perform readerdesk.require_role('support');
    select readerdesk.write_desk_entry('note', reader, customer, request ->> 'text') into recorded from readerdesk.addressee(request);
    return (select jsonb_build_object('id', id, 'at', at, 'actor', actor, 'reason', reason) from readerdesk.actions where id = recorded);
end $$;

-- {reader_id or customer_id, reason, verdict} gives the open escalation, whether it is `new`, and how many are `waiting`.
-- Where one is open already, a further reason becomes a note.
create function readerdesk.escalate(request jsonb) returns jsonb
language plpgsql security definer set search_path = pg_catalog, pg_temp set row_security = off set lock_timeout = '2s' as $$
declare
    whom      record;
    customers text[];
    earlier   uuid;
    recorded  uuid;
begin
    perform readerdesk.require_role('support');
    perform readerdesk.require(jsonb_typeof(request -> 'verdict') = 'object' and length(request ->> 'verdict') <= 2000,
                               'An escalation needs a short verdict.');
    perform readerdesk.take_turns('escalations');
    select * into whom from readerdesk.addressee(request);
    customers := case when whom.reader is null then array[whom.customer]
                      else array(select c ->> 'customer_id' from readerdesk.site_rows('customers', 'reader_id', whom.reader) c
                                 union all
                                 select customer_id from readerdesk.links where reader_id = whom.reader) end;
    select id into earlier from readerdesk.open_escalations
     where reader_id = whom.reader or subject = any(customers) order by at limit 1;
    if earlier is null then
        recorded := readerdesk.write_desk_entry('escalate', whom.reader, whom.customer, request ->> 'reason', request -> 'verdict');
    elsif not exists (select from readerdesk.actions
                       where kind in ('escalate', 'note') and (reader_id = whom.reader or subject = any(customers))
                         and at >= (select at from readerdesk.actions where id = earlier)
                         and actor = session_user and reason = request ->> 'reason') then
        perform readerdesk.write_desk_entry('note', whom.reader, whom.customer, request ->> 'reason');
    end if;
    return (select jsonb_build_object('id', id, 'at', at, 'actor', actor, 'reason', reason, 'verdict', details, 'new', earlier is null,
                                      'waiting', (select count(*) from readerdesk.open_escalations))
              from readerdesk.actions where id = coalesce(earlier, recorded));
end $$;

-- {ids, outcome} gives the ids that were still open, as `closed`.
create function readerdesk.close_escalations(request jsonb) returns jsonb
language plpgsql security definer set search_path = pg_catalog, pg_temp set lock_timeout = '2s' as $$
declare
    waiting record;
    closed  jsonb := '[]';
begin
    perform readerdesk.require_role('engineer');
    perform readerdesk.take_turns('escalations');
    for waiting in select * from readerdesk.open_escalations where request -> 'ids' ? id::text order by at loop
        perform readerdesk.write_desk_entry('close_escalation', waiting.reader_id, waiting.subject, request ->> 'outcome',
                                            jsonb_build_object('escalation', waiting.id));
        closed := closed || to_jsonb(waiting.id);
    end loop;
    return jsonb_build_object('closed', closed);
end $$;
