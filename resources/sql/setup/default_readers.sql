-- Who would get to read a table that this login makes in our schema.
select distinct case grantee when 0 then 'PUBLIC' else grantee::regrole::text end as name
  from pg_default_acl, aclexplode(defaclacl)
 where pg_get_userbyid(defaclrole) = current_user and defaclobjtype = 'r' and privilege_type = 'SELECT' and grantee <> defaclrole
   and defaclnamespace in (0, to_regnamespace('readerdesk'))
 order by 1
