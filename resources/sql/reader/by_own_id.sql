select * from {{readers}} r where id = any({{ids}})
union
select * from {{readers}} r where account_id = any({{ids}})
union
select r.* from {{subscriptions}} s join {{readers}} r on r.id = s.reader_id where s.id = any({{ids}})
order by id
