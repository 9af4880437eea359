select relname as name, relnamespace::regnamespace::text as schema, indisvalid as valid
  from pg_index join pg_class on oid = indexrelid
 where relname = any({{indexes}})
   and (pg_table_is_visible(oid) or indrelid in (select to_regclass(name) from unnest({{tables}}::text[]) name))
