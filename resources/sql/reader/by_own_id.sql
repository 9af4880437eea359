select * from {{readers}} r where id = any({{reader_ids}})
union
select * from {{readers}} r where account_id = any({{account_ids}})
union
select r.* from {{subscriptions}} s join {{readers}} r on r.id = s.reader_id where s.id = any({{row_ids}})
order by id
