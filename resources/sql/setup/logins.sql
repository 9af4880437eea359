-- A superuser holds every role.
select l.rolname as login, bool_or(r.rolname = {{engineer}}) as engineer
  from pg_roles l join pg_roles r on r.rolname in ({{support}}, {{engineer}}) and pg_has_role(l.oid, r.oid, 'usage')
 where l.rolcanlogin and not l.rolsuper
 group by 1 order by 1
