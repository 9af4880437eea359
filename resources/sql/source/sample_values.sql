-- The commonest values of each column, among a table's first rows.
select name, value, n
  from (select v.name, v.value, count(*) as n,
               row_number() over (partition by v.name order by count(*) desc, v.value) as place
          from (select {{columns}} from {{table}} limit 2000) t, lateral (values {{pairs}}) v (name, value)
         where v.value <> ''
         group by v.name, v.value) counted
 where place <= 40
