select * from {{readers}} r where id = any({{reader_ids}})
