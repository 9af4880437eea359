-- As JSON, which any version of the table gives.
select (select max(version) from readerdesk.migrations) as version, settings,
       (select pg_has_role(session_user, oid, 'usage') from pg_roles where rolname = settings ->> 'support_role') as support,
       (select pg_has_role(session_user, oid, 'usage') from pg_roles where rolname = settings ->> 'engineer_role') as engineer
  from (select (select to_jsonb(s) from readerdesk.settings s) as settings) stored
