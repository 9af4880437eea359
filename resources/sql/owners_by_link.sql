select 'link', l.customer_id, r.*
  from readerdesk.links l join {{readers}} r on r.id = l.reader_id::{{id_type}}
 where l.customer_id = any({{customer_ids}})
