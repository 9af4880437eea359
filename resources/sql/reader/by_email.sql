with teams as (
    select * from {{readers}} r
     where id = any(array(select reader_id from {{members}} m where {{email_key}} = left(lower({{email}}), 255)))
)
select * from teams
union
-- A member who never began to pay for themselves is found as their team.
select * from {{readers}} r
 where {{email_key}} = left(lower({{email}}), 255)
   and (not exists (select from teams) or customer_id is not null
        or (select true from {{subscriptions}} s where s.reader_id = r.id limit 1))
order by id limit 50
