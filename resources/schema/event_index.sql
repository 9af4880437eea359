-- Filling the index of Stripe's events. An audit believes it, so only an engineer may.

-- Stores `events` and the `ranges` that they complete, both or neither. Times are Unix seconds.
create function readerdesk.index_events(batch jsonb) returns jsonb
language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
declare
    added   bigint;
    covered record;
begin
    perform readerdesk.require_role('engineer');
    if not exists (select from readerdesk.settings
                    where endpoint_id = batch ->> 'endpoint_id' and to_jsonb(livemode) = batch -> 'livemode') then
        raise exception 'These events are not from the Stripe account and mode that setup pinned.'
            using errcode = 'RD001', detail = 'wrong_account';
    end if;
    -- Two audits at once take turns. Reading goes on.
    lock table readerdesk.event_coverage in share row exclusive mode;

    insert into readerdesk.stripe_events (event_id, type, created, customer_id, subscription_id, named_reader_id, pending)
    select id, type, to_timestamp(created), nullif(customer, ''), nullif(subscription, ''), nullif(reader, ''), pending
      from jsonb_to_recordset(batch -> 'events')
           as e (id text, type text, created bigint, customer text, subscription text, reader text, pending boolean)
        on conflict (event_id) do nothing;
    get diagnostics added = row_count;

    for covered in
        select to_timestamp(since) as since, least(to_timestamp(until), now()) as until
          from jsonb_to_recordset(batch -> 'ranges') as r (since bigint, until bigint)
    loop
        continue when covered.until <= covered.since;
        with touching as (
            delete from readerdesk.event_coverage
             where covered_from <= covered.until and covered_until >= covered.since
            returning covered_from, covered_until)
        insert into readerdesk.event_coverage
        select least(covered.since, min(covered_from)), greatest(covered.until, max(covered_until)) from touching;
    end loop;
    return jsonb_build_object('added', added);
end $$;
