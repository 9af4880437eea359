-- The result columns of each query and the tables that it names, or why it cannot run. No row is read.
select set_config('readerdesk.asked', {{queries}}::text, true);
do $$
declare
    query  record;
    blank  text;
    names  text[];
    types  oid[];
    hint   text;
    shapes jsonb := '{}';
begin
    for query in select key, value ->> 'sql' as sql, value -> 'tables' as tables
                   from jsonb_each(current_setting('readerdesk.asked')::jsonb) loop
        begin
            blank := format(E'(select) one left join (select * from (%s\n) whole limit 0) q on true', query.sql);
            execute format('select array(select json_object_keys(to_json(r))) from (select q.* from %s) r', blank)
               into names;
            execute format('select array[%s]::oid[] from %s',
                           (select string_agg(format('pg_typeof(q.%I)', name), ', ') from unnest(names) name), blank)
               into types;
            shapes := shapes || jsonb_build_object(query.key, jsonb_build_object(
                'columns', (select jsonb_agg(jsonb_build_object(
                                       'name', name, 'type', format_type(coalesce(nullif(typbasetype, 0), oid), -1)) order by place)
                              from unnest(names, types) with ordinality as found (name, type, place)
                              join pg_type on oid = type),
                'tables', (select jsonb_agg(to_regclass(name)::text) from jsonb_array_elements_text(query.tables) name)));
        exception when syntax_error_or_access_rule_violation or data_exception or feature_not_supported
                       or invalid_schema_name then
            get stacked diagnostics hint = pg_exception_hint;
            shapes := shapes || jsonb_build_object(query.key, jsonb_build_object('state', sqlstate, 'error', sqlerrm,
                                                                                 'hint', hint));
        end;
    end loop;
    perform set_config('readerdesk.answer', shapes::text, true);
end $$;
select current_setting('readerdesk.answer') as shapes
