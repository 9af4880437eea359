-- The site's triggers and functions run inside ours, with our owner's rights, and may name things without a schema.

-- A schema is open if the caller could put something in it that the site's code would then run.
create function readerdesk.site_schemas(out name text, out is_open boolean) returns setof record
language sql set search_path = pg_catalog, pg_temp as $$
    select quote_ident(nspname),
           has_schema_privilege(support_role::name, n.oid, 'create') or has_schema_privilege(engineer_role::name, n.oid, 'create')
           or has_schema_privilege(session_user, n.oid, 'create') and not pg_has_role(session_user, current_user, 'member')
      from readerdesk.settings, jsonb_array_elements_text(traits -> 'schemas') with ordinality as listed (schema, place)
      join pg_namespace n on nspname = schema
     where nspname not like 'pg!_%' escape '!'
     group by nspname, n.oid, support_role, engineer_role order by min(place)
$$;

create function readerdesk.site_path() returns text
language plpgsql set search_path = pg_catalog, pg_temp as $$
declare
    closed   text;
    any_open boolean;
begin
    select string_agg(name, ', ') filter (where not is_open), bool_or(is_open) into closed, any_open
      from readerdesk.site_schemas();
    -- A name that is not found on the path would be looked for among the caller's temporary tables.
    if any_open and pg_my_temp_schema() <> 0 then
        perform readerdesk.require(not exists (select from pg_type where typnamespace = pg_my_temp_schema()),
                                   'This session has temporary tables, so nothing was written.');
    end if;
    return concat_ws(', ', 'pg_catalog', closed, 'pg_temp');
end $$;

-- Refuses, if the error's `context` shows that it arose in a trigger of the site's.
create function readerdesk.blame_trigger(context text, problem text) returns void
language plpgsql set search_path = pg_catalog, pg_temp as $$
declare
    culprit text := (select string_agg(format('%I on %s', tgname, tgrelid::regclass), ', ' order by tgname)
                       from pg_trigger join pg_proc p on p.oid = tgfoid
                      where not tgisinternal and pronamespace <> 'readerdesk'::regnamespace
                        and (strpos(context, ' ' || quote_ident(proname) || '()') > 0
                             or strpos(context, '.' || quote_ident(proname) || '()') > 0));
    opened  text := (select string_agg(name, ', ') from readerdesk.site_schemas() where is_open);
begin
    if culprit is not null then
        perform readerdesk.refuse('not_set_up', format(
            'The site''s trigger %s failed (%s), so nothing was written. %s', culprit, problem,
            case when opened is null then 'Where it names something without a schema, add the schema.'
                 else format('It runs without %s on its search path, because Readerdesk''s logins can create things there. '
                             'The database''s owner can close that, usually by “REVOKE CREATE ON SCHEMA %1$s FROM PUBLIC”, '
                             'or add the schema to the names in the trigger, and then run “readerdesk setup” again.', opened)
            end));
    end if;
end $$;

-- At the commit they would run with the caller's search path, and before PostgreSQL 18 with the caller's rights.
create function readerdesk.run_deferred_triggers() returns void
language plpgsql set search_path = pg_catalog, pg_temp as $$
declare
    context text;
begin
    perform set_config('search_path', readerdesk.site_path(), true);
    set constraints all immediate;
exception when undefined_table or undefined_function or undefined_object then
    get stacked diagnostics context = pg_exception_context;
    perform readerdesk.blame_trigger(context, sqlerrm);
    raise;
end $$;
