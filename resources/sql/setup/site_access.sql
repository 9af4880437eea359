-- Each query of the profile is a view for a moment. PostgreSQL then tells which columns it reads, which are all that
-- our roles may select, and spells it so that it needs no search path.
select set_config('readerdesk.tables', {{tables}}, true);
do $$
declare
    support name := readerdesk.role_name('support');
    holders text := (select string_agg(quote_ident(rolname), ', ') from pg_roles
                      where rolname = support or rolname = (current_setting('readerdesk.former_roles')::name[])[1]);
    path    text := current_setting('search_path');
    query   record;
    command text;
    needed  jsonb := '[]';
    need    record;
    lacking text[] := '{}';
begin
    for query in select * from readerdesk.statements where name like 'queries.%' loop
        execute format(E'create view readerdesk.probe as %s\n', query.sql);
        perform set_config('search_path', 'pg_catalog, pg_temp', true);
        update readerdesk.statements set sql = rtrim(pg_get_viewdef('readerdesk.probe'::regclass), ';')
         where name = query.name returning sql into query.sql;
        needed := needed || to_jsonb(array(
            select jsonb_build_object('schema', c.relnamespace::regnamespace, 'relation', c.oid::regclass, 'columns',
                                      case when query.sql !~ E'[\\w"]\\.\\*[\\s,):]' then array_agg(attname) filter (where attname is not null) end)
              from pg_rewrite r
              join pg_depend d on d.classid = 'pg_rewrite'::regclass and d.objid = r.oid
              join pg_class c on d.refclassid = 'pg_class'::regclass and c.oid = d.refobjid and c.oid <> r.ev_class
              left join pg_attribute a on a.attrelid = c.oid and a.attnum = d.refobjsubid
             where r.ev_class = 'readerdesk.probe'::regclass and c.relkind in ('r', 'p', 'v', 'm', 'f')
             group by c.oid, c.relnamespace));
        -- All of a table's former grants go, before any new one is made.
        for command in
            select distinct format('revoke select on %s from %s', refobjid::regclass, holders)
              from pg_rewrite r join pg_depend d on d.classid = 'pg_rewrite'::regclass and d.objid = r.oid
             where r.ev_class = 'readerdesk.probe'::regclass and d.refclassid = 'pg_class'::regclass
        loop
            execute command;
        end loop;
        drop view readerdesk.probe;
        perform set_config('search_path', path, true);
    end loop;
    execute format('revoke all on all tables in schema readerdesk from %s', holders);
    for command in select distinct format('revoke usage on schema %s from %s', relnamespace::regnamespace, holders)
                     from pg_class where oid = any(current_setting('readerdesk.tables')::regclass[]) loop
        execute command;
    end loop;
    -- A GRANT of what the login may not pass on only warns, so each is read back.
    for need in select * from jsonb_to_recordset(needed) as n (schema text, relation text, columns text[]) loop
        execute format('grant usage on schema %s to %I; grant select %s on %s to %2$I', need.schema, support,
                       (select '(' || string_agg(quote_ident(name), ', ') || ')' from unnest(need.columns) name), need.relation);
        if not has_schema_privilege(support, need.schema::regnamespace, 'usage') then
            lacking := lacking || format('GRANT USAGE ON SCHEMA %s TO %I WITH GRANT OPTION;', need.schema, current_user);
        end if;
        if not coalesce((select bool_and(has_column_privilege(support, need.relation, name, 'select')) from unnest(need.columns) name),
                        has_table_privilege(support, need.relation, 'select')) then
            lacking := lacking || format('GRANT SELECT ON %s TO %I WITH GRANT OPTION;', need.relation, current_user);
        end if;
    end loop;
    if lacking <> '{}' then
        perform readerdesk.refuse('missing_privilege', format(
            'This login may not grant %s all that it must read, so nothing was set up. Run setup as the owner of the '
            'site''s tables, or have their owner run: %s', support, (select string_agg(distinct mend, ' ') from unnest(lacking) mend)));
    end if;
end $$;
