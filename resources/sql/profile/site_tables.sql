-- From pg_catalog: information_schema hides what a login may not select.
with candidates as (
    select c.oid, c.relname, c.relkind, c.reltuples, n.nspname, pg_table_is_visible(c.oid) as visible
      from pg_class c join pg_namespace n on n.oid = c.relnamespace
     where c.relkind in ('r', 'p', 'v', 'm', 'f') and not c.relispartition
       and n.nspname !~ '^pg_' and n.nspname not in ('information_schema', 'readerdesk')
), wanted as (
    select oid from candidates where {{everything}} or visible or lower(relname) = any({{names}})
)
select nspname as schema, relname as name, format('%I.%I', nspname, relname) as sql_name, visible,
       relkind in ('v', 'm', 'f') as is_view, reltuples::bigint as estimated_rows,
       (select json_agg(attname order by array_position(conkey, attnum))
          from pg_constraint join pg_attribute on attrelid = conrelid and attnum = any(conkey)
         where conrelid = t.oid and contype = 'p') as primary_key,
       (select json_agg(json_build_object('column', own.attname, 'table', format('%s.%I', relnamespace::regnamespace, relname),
                                          'key', other.attname))
          from pg_constraint join pg_class target on target.oid = confrelid
          join pg_attribute own on own.attrelid = conrelid and own.attnum = conkey[1]
          join pg_attribute other on other.attrelid = confrelid and other.attnum = confkey[1]
         where conrelid = t.oid and contype = 'f' and cardinality(conkey) = 1 and conparentid = 0) as foreign_keys,
       (select json_agg(attname)
          from pg_index join pg_attribute on attrelid = indrelid and attnum = indkey[0]
         where indrelid = t.oid and indisunique and indnkeyatts = 1 and indpred is null) as unique_columns,
       (select json_agg(json_build_object(
                   'name', attname, 'type', format_type(coalesce(nullif(typbasetype, 0), atttypid), -1),
                   'labels', case when typtype = 'e' then array(select enumlabel from pg_enum where enumtypid = atttypid
                                                                 order by enumsortorder) end,
                   'not_null', attnotnull, 'has_default', atthasdef or attidentity <> '', 'generated', attgenerated <> '',
                   'type_schema', (select nspname from pg_namespace where oid = typnamespace), 'type_name', typname,
                   'default', (select pg_get_expr(adbin, adrelid) from pg_attrdef
                                where {{everything}} and adrelid = attrelid and adnum = attnum),
                   'indexed', {{everything}} and exists (select from pg_index where indrelid = attrelid and indkey[0] = attnum
                                                            and indisvalid and indpred is null),
                   'readable', has_schema_privilege(t.nspname, 'usage') and has_column_privilege(attrelid, attnum, 'select'))
                   order by attnum)
          from pg_attribute join pg_type on pg_type.oid = atttypid
         where attrelid = t.oid and attnum > 0 and not attisdropped) as columns
  from candidates t
 where oid in (select oid from wanted
               union
               select confrelid from pg_constraint where contype = 'f' and conrelid in (select oid from wanted))
 order by not visible, nspname, relname
