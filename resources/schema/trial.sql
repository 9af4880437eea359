-- Setup's trial of the profile's statements. No role can call these, and nothing that they write is kept.

-- A subscription as Stripe would give it.
create function readerdesk.trial_subscription(customer text, price text, status text) returns jsonb
language sql set search_path = pg_catalog, pg_temp as $$
    select jsonb_build_object(
               'object', 'subscription', 'customer', customer, 'status', status, 'created', began, 'livemode', false,
               'metadata', '{}'::jsonb, 'cancel_at_period_end', false, 'ended_at', case status when 'canceled' then began end,
               'items', jsonb_build_object('has_more', false, 'data', jsonb_build_array(jsonb_build_object(
                   'id', 'si_readerdesk_trial', 'quantity', 1, 'price', jsonb_build_object('id', price, 'product', 'prod_trial'),
                   'current_period_start', began, 'current_period_end', began + 31 * 86400))))
      from (select extract(epoch from date_trunc('day', now()))::bigint - 86400 as began) given
$$;

-- Writes each status in turn, and rolls back. Gives null if the site's rule bore that out, '' if the trial could not be
-- made, and otherwise what went wrong.
create function readerdesk.try_writes(reader jsonb, stored jsonb, plan text, statuses text[]) returns text
language plpgsql set search_path = pg_catalog, pg_temp set timezone = 'UTC' set datestyle = 'ISO' as $$
declare
    subscription text := coalesce(stored ->> 'stripe_id', 'sub_readerdesk_trial');
    price        text := coalesce((select p ->> 'price_id' from readerdesk.site_rows('plans', 'id', plan) p limit 1), plan);
    status       text;
    object       jsonb;
    after        jsonb;
    given        jsonb;
begin
    foreach status in array statuses loop
        object := readerdesk.trial_subscription(reader ->> 'customer_id', price, status);
        after := readerdesk.canonical_state(jsonb_build_object(
            'status', status, 'plan_id', plan,
            'current_period_start', to_timestamp((object #>> '{items,data,0,current_period_start}')::float8),
            'current_period_end', to_timestamp((object #>> '{items,data,0,current_period_end}')::float8)));
        given := jsonb_build_object('reader_id', reader -> 'id', 'subscription', subscription, 'row_id', stored -> 'id');
        perform readerdesk.run_statement('lock', given);
        stored := readerdesk.write_row(
            case when stored is null then '{insert}' else '{update}' end::text[],
            given || readerdesk.facts_of(subscription, object, after) || after
            || jsonb_build_object('marker', date_trunc('second', now()), 'grants', readerdesk.gives_access(after)),
            after, readerdesk.gives_access(after));
    end loop;
    perform readerdesk.run_deferred_triggers();
    raise sqlstate 'RDTRY';
exception
    when sqlstate 'RDTRY' then return null;
    when lock_not_available or deadlock_detected or unique_violation then return '';
    when others then return sqlerrm;
end $$;

-- Why every try failed. Null if one succeeded, or none could be made.
create function readerdesk.refutation(outcomes text[]) returns text
language sql immutable set search_path = pg_catalog, pg_temp as $$
    select case when array_position(outcomes, null) is null then (array_remove(outcomes, ''))[1] end
$$;

create function readerdesk.try_statements() returns void
language plpgsql set search_path = pg_catalog, pg_temp as $$
declare
    sample   constant text := 'select array(select to_jsonb(found) from (%s) found limit 200)';
    live     text := (select case when 'active' = any(statuses) then 'active' else statuses[1] end from readerdesk.settings);
    stored   jsonb[];
    readers  jsonb[];
    plan     text;
    refuted  jsonb;
begin
    perform set_config('search_path', readerdesk.site_path(), true);
    execute format(sample, readerdesk.statement('queries.subscriptions')) into stored;
    execute format(sample, readerdesk.statement('queries.readers')) into readers;
    plan := (select s ->> 'plan_id' from unnest(stored) s where s ->> 'plan_id' is not null limit 1);
    refuted := jsonb_strip_nulls(jsonb_build_object(
        -- On rows that give access, since the site's rule may pass over any other for reasons of its own.
        'update', readerdesk.refutation(array(
            select readerdesk.try_writes(readerdesk.site_reader(s ->> 'reader_id'), s, s ->> 'plan_id', array['canceled', live])
              from (select s from unnest(stored) s
                     where readerdesk.has_statement('update') and s -> 'is_gift' <> 'true' and readerdesk.row_grants(s)
                       and (s ->> 'stripe_id' is not null or readerdesk.has_trait('one_row_per_reader'))
                       and exists (select from readerdesk.site_rows('readers', 'id', s ->> 'reader_id'))
                     limit 3) tried)),
        'insert', readerdesk.refutation(array(
            select readerdesk.try_writes(r, null, plan, array[live])
              from (select r from unnest(readers) r
                     where readerdesk.has_statement('insert') and r -> 'can_subscribe' = 'true'
                       and r ->> 'customer_id' is not null and (plan is not null or not readerdesk.stores('plan'))
                       and not readerdesk.has_access(r ->> 'id')
                     limit 3) tried))));
    delete from readerdesk.statements where name in (select 'repair.' || jsonb_object_keys(refuted));
    update readerdesk.settings set left_out = refuted;
end $$;
