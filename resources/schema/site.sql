-- The site's tables, reached only through the statements that setup stored. They are bound when they run, so the
-- site's migrations never meet a dependency of ours.

create function readerdesk.statement(wanted text) returns text
language plpgsql set search_path = pg_catalog, pg_temp as $$
declare
    stored text := (select sql from readerdesk.statements where name = wanted);
begin
    if stored is null then
        perform readerdesk.refuse('not_set_up', format('Setup stored no statement %s, so nothing was written.', wanted));
    end if;
    return stored;
end $$;

create function readerdesk.refuse_misfit(statement text, problem text) returns void
language sql set search_path = pg_catalog, pg_temp as $$
    select readerdesk.refuse('not_set_up', format(
        'The stored statement %s no longer fits the tables (%s), so nothing was written. The database''s owner can '
        'run “readerdesk setup” again, with a source profile that fits.', statement, problem))
$$;

-- The rows of one of the profile's queries whose `key` is `value`. A literal takes the column's type and its index.
create function readerdesk.site_rows(query text, key text, value text) returns setof jsonb
language plpgsql set search_path = pg_catalog, pg_temp as $$
begin
    perform set_config('search_path', readerdesk.site_path(), true);
    return query execute format('select to_jsonb(found) from (%s) found where found.%I = %L',
                                readerdesk.statement('queries.' || query), key, value);
exception
    when invalid_text_representation then return; -- No row has an id of that form
    when undefined_table or undefined_column then perform readerdesk.refuse_misfit('queries.' || query, sqlerrm);
end $$;

create function readerdesk.site_reader(id text) returns jsonb
language plpgsql set search_path = pg_catalog, pg_temp as $$
declare
    reader jsonb := (select r from readerdesk.site_rows('readers', 'id', id) r limit 1);
begin
    if reader is null then
        perform readerdesk.refuse('no_such_reader', 'There is no such reader.');
    end if;
    return reader;
end $$;

create function readerdesk.has_statement(wanted text) returns boolean
language sql set search_path = pg_catalog, pg_temp as $$
    select exists (select from readerdesk.statements where name = 'repair.' || wanted)
$$;

create function readerdesk.has_trait(trait text) returns boolean
language sql stable set search_path = pg_catalog, pg_temp as $$
    select coalesce(traits -> trait = 'true', false) from readerdesk.settings
$$;

create function readerdesk.stores(field text) returns boolean
language sql stable set search_path = pg_catalog, pg_temp as $$
    select coalesce(traits -> 'stores' ? field, false) from readerdesk.settings
$$;

-- The row that a change is about: the one that it names, or else its subscription's.
create function readerdesk.site_subscription(row_id text, subscription text) returns jsonb
language sql set search_path = pg_catalog, pg_temp as $$
    select s from readerdesk.site_rows('subscriptions', case when row_id is null then 'stripe_id' else 'id' end,
                                       coalesce(row_id, subscription)) s
     limit 1
$$;

-- What a statement may use of Stripe's subscription. The object has the period at its top, whatever the API version.
create function readerdesk.facts_of(subscription text, object jsonb, after jsonb) returns jsonb
language sql set search_path = pg_catalog, pg_temp as $$
    select jsonb_build_object(
               'object', whole, 'customer', whole -> 'customer', 'price_id', item #> '{price,id}',
               'product_id', item #> '{price,product}', 'quantity', item -> 'quantity',
               'trial_end', case when not ended then to_timestamp((whole ->> 'trial_end')::float8) end,
               'ends_at', case when ended then least(to_timestamp((whole ->> 'ended_at')::float8), date_trunc('second', now()) - interval '1 second')
                               when whole ->> 'cancel_at' is not null then to_timestamp((whole ->> 'cancel_at')::float8)
                               when whole -> 'cancel_at_period_end' = 'true'
                               then to_timestamp((whole ->> 'current_period_end')::float8) end)
      from (select object #> '{items,data,0}' as item, after ->> 'status' in ('canceled', 'incomplete_expired') as ended) first,
           lateral (select jsonb_strip_nulls(jsonb_build_object(
                               'status', after -> 'status', 'current_period_start', item -> 'current_period_start',
                               'current_period_end', item -> 'current_period_end'))
                           || coalesce(object, '{}') || jsonb_build_object('id', subscription) as whole) merged
$$;

-- Runs one of the profile's [repair] statements with `given` as literals, and gives the number of its rows.
create function readerdesk.run_statement(name text, given jsonb) returns bigint
language plpgsql set search_path = pg_catalog, pg_temp as $$
declare
    template text := replace(readerdesk.statement('repair.' || name), '%', '%%');
    literals text[] := '{}';
    named    record;
    touched  bigint;
    context  text;
begin
    -- Names become positions first, so that no value is read for placeholders.
    for named in select * from jsonb_each_text(given) loop
        literals := array_append(literals, named.value);
        template := replace(template, '{{' || named.key || '}}', '%' || cardinality(literals) || '$L');
    end loop;
    perform set_config('search_path', readerdesk.site_path(), true);
    execute format(template, variadic literals);
    get diagnostics touched = row_count;
    return touched;
exception when undefined_table or undefined_column or undefined_function or undefined_object or datatype_mismatch
            or generated_always or not_null_violation then
    get stacked diagnostics context = pg_exception_context;
    perform readerdesk.blame_trigger(context, sqlerrm);
    perform readerdesk.refuse_misfit('repair.' || name, sqlerrm);
end $$;
