-- The stored access rule, applied to states. A state is what the ledger keeps as `before` and `after`.

create function readerdesk.state_of(subscription jsonb) returns jsonb
language sql immutable set search_path = pg_catalog, pg_temp as $$
    select jsonb_object_agg(field, subscription -> field)
      from unnest(array['status', 'plan_id', 'current_period_start', 'current_period_end', 'cancel_at_period_end',
                        'canceled_at']) field
$$;

-- Each value in one spelling, so that equal states compare equal.
create function readerdesk.canonical_state(state jsonb) returns jsonb
language sql stable strict set search_path = pg_catalog, pg_temp as $$
    select to_jsonb(given)
      from jsonb_to_record(readerdesk.state_of(state) || jsonb_build_object(
               'plan_id', nullif(state ->> 'plan_id', ''),
               'cancel_at_period_end', coalesce(state ->> 'cancel_at_period_end', 'false'))) as given (
               status text, plan_id text, current_period_start timestamptz, current_period_end timestamptz,
               cancel_at_period_end boolean, canceled_at timestamptz)
$$;

-- From a row of the profile's query `subscriptions`.
create function readerdesk.state_of_row(stored jsonb) returns jsonb
language sql stable strict set search_path = pg_catalog, pg_temp as $$
    select readerdesk.canonical_state(stored || jsonb_build_object('current_period_start', stored -> 'period_start',
                                                                   'current_period_end', stored -> 'period_end'))
$$;

-- When the state's access ends by itself: never, or for a status that gives none, always.
create function readerdesk.access_until(state jsonb) returns timestamptz
language sql stable set search_path = pg_catalog, pg_temp as $$
    select case when (state ->> 'status' = any(statuses)) is not true then '-infinity'
                when until_period_end then coalesce((state ->> 'current_period_end')::timestamptz, 'infinity')
                                           + grace_minutes * interval '1 minute'
                else 'infinity' end
      from readerdesk.settings
$$;

create function readerdesk.gives_access(state jsonb) returns boolean
language sql stable set search_path = pg_catalog, pg_temp as $$
    select readerdesk.access_until(state) > now()
$$;

-- By the site's own rule where its profile has one.
create function readerdesk.row_grants(stored jsonb) returns boolean
language sql stable set search_path = pg_catalog, pg_temp as $$
    select coalesce((stored ->> 'grants')::boolean, readerdesk.gives_access(readerdesk.state_of_row(stored)))
$$;

create function readerdesk.has_access(reader text) returns boolean
language sql set search_path = pg_catalog, pg_temp as $$
    select exists (select from readerdesk.site_rows('subscriptions', 'reader_id', reader) s where readerdesk.row_grants(s))
$$;

create function readerdesk.loses_entitlements(old_plan text, new_plan text) returns boolean
language plpgsql set search_path = pg_catalog, pg_temp as $$
declare
    had  jsonb;
    gets jsonb;
begin
    if old_plan is not distinct from new_plan or old_plan is null or readerdesk.has_trait('any_price') then
        return false;
    end if;
    select plan into had from readerdesk.site_rows('plans', 'id', old_plan) plan;
    select plan into gets from readerdesk.site_rows('plans', 'id', new_plan) plan;
    if had is null or gets is null then
        return had is distinct from gets;
    end if;
    return not jsonb_path_query_array(gets, 'strict $.features[*]', silent => true) @>
               jsonb_path_query_array(had, 'strict $.features[*] ? (@.type() == "string")', silent => true)
        or exists (select from jsonb_path_query(had, 'strict $.limits.keyvalue() ? (@.value.type() == "number")',
                                                silent => true) old,
                               lateral (select gets -> 'limits' -> (old ->> 'key') as value) new
                    where case jsonb_typeof(new.value) when 'number' then new.value else '0' end < old -> 'value');
end $$;

-- From before and after alone. No label that the caller gives is trusted.
create function readerdesk.classify_change(before jsonb, after jsonb) returns text
language plpgsql set search_path = pg_catalog, pg_temp as $$
declare
    old_until timestamptz := readerdesk.access_until(before);
    new_until timestamptz := readerdesk.access_until(after);
begin
    if before is null then
        return 'grant';
    elsif old_until > now()
          and (new_until < old_until or readerdesk.loses_entitlements(before ->> 'plan_id', after ->> 'plan_id')) then
        return 'revoke';
    elsif new_until = '-infinity' then
        return 'correct';
    elsif old_until = '-infinity' then
        return 'grant';
    elsif (after ->> 'current_period_end')::timestamptz > (before ->> 'current_period_end')::timestamptz then
        return 'extend';
    end if;
    return 'correct';
end $$;

-- The same where the site's own rule has the last word on the row that was stored.
create function readerdesk.classify_rewrite(stored jsonb, after jsonb, will_grant boolean) returns text
language sql set search_path = pg_catalog, pg_temp as $$
    select case when stored is null then 'grant'
                when granted = readerdesk.gives_access(before) and will_grant = readerdesk.gives_access(after)
                then readerdesk.classify_change(before, after)
                when granted = will_grant then 'correct'
                when granted then 'revoke'
                else 'grant' end
      from readerdesk.state_of_row(stored) before, readerdesk.row_grants(stored) granted
$$;
