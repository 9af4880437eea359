with ours as (
    select c.relname, has_schema_privilege(n.oid, 'usage') and has_table_privilege(c.oid, 'select') as readable,
           n.nspowner
      from pg_namespace n join pg_class c on c.relnamespace = n.oid
     where n.nspname = 'readerdesk' and c.relname in ('settings', 'actions')
)
select now(), session_user as login, quote_ident(session_user) as quoted_login,
       pg_is_in_recovery() or current_setting('default_transaction_read_only')::boolean as replica,
       (select count(distinct name) = cardinality({{indexes}}::text[]) and count(*) > 0
          from ({{index_states}}) found where valid) as indexed,
       (select json_agg(name) from unnest({{tables}}::text[]) name
         where row_security_active(to_regclass(name))) as hidden_tables,
       (select quote_ident(rolname) from pg_roles
         where oid in (select nspowner from ours) and not rolsuper and not rolbypassrls) as function_owner_to_mend,
       (select json_agg(distinct livemode) from (select livemode from {{modes}} m limit 100) sample
         where livemode is not null) as modes,
       (select readable from ours where relname = 'settings') as set_up,
       (select readable from ours where relname = 'actions') as ledger_readable
