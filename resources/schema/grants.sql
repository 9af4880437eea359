-- Who may use our schema. Setup runs this file last, so it covers whatever the others define.

-- Default privileges give others all that the owner makes. A SELECT that was there before is granted again below.
do $$
declare
    command text;
begin
    for command in
        select distinct format('revoke %s from %s cascade', what, case grantee when 0 then 'public' else grantee::regrole::text end)
          from (select 'all on ' || oid::regclass, relacl, relowner from pg_class where relnamespace = 'readerdesk'::regnamespace
                union all
                select 'all on function ' || oid::regprocedure, proacl, proowner from pg_proc where pronamespace = 'readerdesk'::regnamespace
                union all
                select 'create on schema readerdesk', nspacl, nspowner from pg_namespace where nspname = 'readerdesk'
               ) ours (what, acl, owner), aclexplode(acl)
         where grantee <> owner
    loop
        execute command;
    end loop;
end $$;

-- Any login that reads the site must use the same access rule.
grant usage on schema readerdesk to public;
grant select on readerdesk.settings, readerdesk.migrations to public;
revoke all on all functions in schema readerdesk from public;

do $$
declare
    support name := readerdesk.role_name('support');
    owner   regrole := (select nspowner from pg_namespace where nspname = 'readerdesk');
    command text;
begin
    -- The roles only read tables. An engineer holds the support role too.
    execute format('grant select on all tables in schema readerdesk to %I', support);
    for command in
        -- Each SECURITY DEFINER function checks its caller's role.
        select format('grant execute on function %s to %I', oid::regprocedure, support)
          from pg_proc where pronamespace = 'readerdesk'::regnamespace and prosecdef
        union all
        -- Views call these, which cannot write and have only their caller's rights.
        select format('grant execute on function %s to public', oid::regprocedure)
          from pg_proc where pronamespace = 'readerdesk'::regnamespace and provolatile <> 'v' and not prosecdef
        union all
        -- Whoever repeats setup, the stored statements never run with more rights than their owner has.
        select format('alter function %s owner to %s', oid::regprocedure, owner)
          from pg_proc where pronamespace = 'readerdesk'::regnamespace and proowner <> owner
        union all
        select format('alter table %s owner to %s', oid::regclass, owner)
          from pg_class where relnamespace = 'readerdesk'::regnamespace and relkind in ('r', 'v') and relowner <> owner
    loop
        execute command;
    end loop;
    -- What a DBA had let others read.
    for command in select value from jsonb_each_text(current_setting('readerdesk.kept_grants')::jsonb)
                    where to_regclass(split_part(key, ' ', 1)) is not null loop
        execute command;
    end loop;
end $$;
