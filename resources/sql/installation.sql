with ours as (
    select c.relname, has_schema_privilege(n.oid, 'usage') and has_table_privilege(c.oid, 'select') as readable,
           n.nspowner
      from pg_namespace n join pg_class c on c.relnamespace = n.oid
     where n.nspname = 'readerdesk' and c.relname in ('settings', 'actions')
), sample as (
    -- Both ends of an index that the site has anyway.
    (select payload from {{webhooks}} w order by event_id limit 10)
    union all
    (select payload from {{webhooks}} w order by event_id desc limit 10)
)
select now(), session_user as login, quote_ident(session_user) as quoted_login,
       pg_is_in_recovery() or current_setting('default_transaction_read_only')::boolean as replica,
       (select bool_and(coalesce((select indisvalid from pg_index where indexrelid = to_regclass(name)), false))
          from unnest({{indexes}}::text[]) name) as indexed,
       (select json_agg(name) from unnest({{tables}}::text[]) name
         where row_security_active(to_regclass(name))) as hidden_tables,
       (select quote_ident(rolname) from pg_roles
         where oid in (select nspowner from ours) and not rolsuper and not rolbypassrls) as function_owner_to_mend,
       (select json_agg(distinct mode) from (select payload -> 'livemode' as mode from sample offset 0) modes
         where jsonb_typeof(mode) = 'boolean') as modes,
       (select readable from ours where relname = 'settings') as set_up,
       (select readable from ours where relname = 'actions') as ledger_readable
