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
    grants  text[] := '{}';
begin
    for query in select * from readerdesk.statements where name like 'queries.%' loop
        execute format(E'create view readerdesk.probe as %s\n', query.sql);
        perform set_config('search_path', 'pg_catalog, pg_temp', true);
        update readerdesk.statements set sql = rtrim(pg_get_viewdef('readerdesk.probe'::regclass), ';')
         where name = query.name returning sql into query.sql;
        grants := grants || array(
            select format('grant usage on schema %s to %I; grant select %s on %s to %2$I', c.relnamespace::regnamespace,
                          support, case when query.sql !~ '[\w"]\.\*[\s,):]'
                                        then '(' || string_agg(quote_ident(attname), ', ') || ')' end, c.oid::regclass)
              from pg_rewrite r
              join pg_depend d on d.classid = 'pg_rewrite'::regclass and d.objid = r.oid
              join pg_class c on d.refclassid = 'pg_class'::regclass and c.oid = d.refobjid and c.oid <> r.ev_class
              left join pg_attribute a on a.attrelid = c.oid and a.attnum = d.refobjsubid
             where r.ev_class = 'readerdesk.probe'::regclass and c.relkind in ('r', 'p', 'v', 'm', 'f')
             group by c.oid, c.relnamespace);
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
    foreach command in array grants loop
        execute command;
    end loop;
end $$;
