select * from {{subscriptions}} s where s.id::text = any({{subjects}})
