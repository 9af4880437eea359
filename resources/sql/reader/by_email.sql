select * from {{readers}} r
 where {{email_key}} = left(lower({{email}}), 255)
 order by id limit 50
