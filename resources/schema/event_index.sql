-- Filling the index of Stripe's events, and remembering incidents. An audit believes both, so only an engineer may.

create function readerdesk.require_pinned_account(request jsonb) returns void
language plpgsql set search_path = pg_catalog, pg_temp as $$
begin
    if not exists (select from readerdesk.settings
                    where endpoint_id = request ->> 'endpoint_id' and to_jsonb(livemode) = request -> 'livemode') then
        perform readerdesk.refuse('wrong_account',
                                  'These events are not from the Stripe account and mode that setup pinned.');
    end if;
end $$;

-- Stores `events` and the `ranges` that they complete, both or neither. Times are Unix seconds.
create function readerdesk.index_events(batch jsonb) returns jsonb
language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
declare
    added   bigint;
    covered record;
begin
    perform readerdesk.require_role('engineer');
    perform readerdesk.require_pinned_account(batch);
    -- Two audits at once take turns. Reading goes on.
    lock table readerdesk.event_coverage in share row exclusive mode;

    delete from readerdesk.stripe_events
     where not verified and event_id = any(array(select jsonb_array_elements(batch -> 'events') ->> 'id'));
    insert into readerdesk.stripe_events as kept (event_id, type, created, customer_id, subscription_id, named_reader_id,
                                                  pending, status, price_ids, subscribed, missed)
    select distinct on (id)
           id, type, to_timestamp(created), nullif(customer, ''), nullif(subscription, ''), nullif(reader, ''), pending,
           nullif(status, ''), coalesce(prices, '[]'), coalesce(subscribed, false), coalesce(missed, false)
      from jsonb_to_recordset(batch -> 'events')
           as e (id text, type text, created bigint, customer text, subscription text, reader text, pending boolean,
                 status text, prices jsonb, subscribed boolean, missed boolean)
        on conflict (event_id) do update set pending = excluded.pending, missed = kept.missed or excluded.missed
     where kept.pending <> excluded.pending or excluded.missed > kept.missed;
    get diagnostics added = row_count;

    for covered in
        select to_timestamp(since) as since, least(to_timestamp(until), now()) as until
          from jsonb_to_recordset(batch -> 'ranges') as r (since bigint, until bigint)
    loop
        continue when covered.until <= covered.since;
        -- Stripe has now listed all of this time, and these were not among its events.
        delete from readerdesk.stripe_events where not verified and created >= covered.since and created < covered.until;
        with touching as (
            delete from readerdesk.event_coverage
             where verified and covered_from <= covered.until and covered_until >= covered.since
            returning covered_from, covered_until)
        insert into readerdesk.event_coverage
        select least(covered.since, min(covered_from)), greatest(covered.until, max(covered_until)) from touching;
    end loop;
    return jsonb_build_object('added', added);
end $$;

-- `ranges` are the clusters that an audit saw, whose events it has put in the index.
create function readerdesk.remember_clusters(request jsonb) returns jsonb
language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
declare
    added bigint;
begin
    perform readerdesk.require_role('engineer');
    perform readerdesk.require_pinned_account(request);
    insert into readerdesk.incident_clusters
    select seen.*
      from jsonb_to_recordset(request -> 'ranges') as r (since bigint, until bigint),
           lateral (select to_timestamp(r.since) as since, least(to_timestamp(r.until), now()) as until) seen
     where not exists (select from readerdesk.incident_clusters
                        where cluster_from <= seen.since and cluster_until >= seen.until)
        on conflict do nothing;
    get diagnostics added = row_count;
    return jsonb_build_object('added', added);
end $$;
