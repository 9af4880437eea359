-- The functions are installed file by file, whichever calls which.
set local check_function_bodies = off;

-- The site's tables are those that the preview found.
select set_config('search_path', {{search_path}}, true);

-- Functions, views and triggers are installed afresh. Nothing cascades: if something of the site's depends on one of
-- them, setup stops and changes nothing.
select pg_advisory_xact_lock(hashtext('readerdesk'), hashtext('setup')),
       set_config('readerdesk.former_roles', {{former_roles}}, true);
do $$
declare
    ours    oid := to_regnamespace('readerdesk');
    former  name[] := current_setting('readerdesk.former_roles');
    command text;
begin
    perform set_config('readerdesk.kept_grants', coalesce(jsonb_object_agg(
                format('%s %s', c.oid::regclass, grantee),
                format('grant select on %s to %s', c.oid::regclass,
                       case grantee when 0 then 'public' else grantee::regrole::text end)), '{}')::text, true)
       from pg_class c, aclexplode(relacl)
      where relnamespace = ours and privilege_type = 'SELECT' and grantee <> relowner
        and grantee not in (select oid from pg_roles where rolname = any(former));
    foreach command in array array(
        select format('drop trigger %I on %s', tgname, tgrelid::regclass)
          from pg_trigger join pg_proc p on p.oid = tgfoid where pronamespace = ours)
        || (select 'drop view ' || string_agg(oid::regclass::text, ', ')
              from pg_class where relnamespace = ours and relkind = 'v')
        || (select 'drop function ' || string_agg(oid::regprocedure::text, ', ') from pg_proc where pronamespace = ours)
    loop
        execute coalesce(command, '');
    end loop;
end $$;
