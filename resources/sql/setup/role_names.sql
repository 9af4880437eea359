-- The first pair of names on which no other database of this server has granted anything.
with pairs (rank, support, engineer) as (
    select 1, {{support}}::text, {{engineer}}::text
    union all
    select 1 + rank, 'readerdesk_support_' || suffix, 'readerdesk_engineer_' || suffix
      from pg_database,
           unnest(array[left(regexp_replace(lower(datname), '[^a-z0-9]+', '_', 'g'), 43), oid::text])
           with ordinality as suffixes (suffix, rank)
     where datname = current_database()
)
select support, engineer
  from pairs
 order by exists (select from pg_shdepend d join pg_roles r on r.oid = d.refobjid join pg_database o on o.oid = d.dbid
                   where r.rolname in (support, engineer) and o.datname <> current_database()), rank
 limit 1
