-- Roles belong to the whole server, so a DBA may have made these already. If this database is leaving a pair that
-- another one uses too, that pair's members become members of the new one.
do $$
declare
    roles  name[] := array[readerdesk.role_name('support'), readerdesk.role_name('engineer')];
    former name[] := current_setting('readerdesk.former_roles');
    member record;
begin
    for rank in 1..2 loop
        if not exists (select from pg_roles where rolname = roles[rank]) then
            execute format('create role %I nologin', roles[rank]);
        end if;
        for member in select pg_get_userbyid(m.member) as name, m.admin_option
                        from pg_auth_members m join pg_roles r on r.oid = m.roleid
                       where r.rolname = former[rank] and r.rolname <> roles[rank]
                         and pg_get_userbyid(m.member) <> former[2] loop
            execute format('grant %I to %I %s', roles[rank], member.name,
                           case when member.admin_option and member.name <> current_user then 'with admin option' end);
        end loop;
    end loop;
    if not pg_has_role(roles[2], roles[1], 'member') then
        begin
            execute format('grant %I to %I', roles[1], roles[2]);
        exception when insufficient_privilege then
            -- From PostgreSQL 16, CREATEROLE no longer covers roles that someone else made.
            perform readerdesk.refuse('missing_privilege', format(
                'This login may not grant a role that another made, so nothing was set up. Have a DBA run: GRANT %I TO %I;',
                roles[1], roles[2]));
        end;
    end if;
end $$;
