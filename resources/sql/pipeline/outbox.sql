select *
  from {{outbox}} o
 where ({{text}} = '' or strpos(lower(o.type), lower({{text}})) > 0 or {{text}} in (o.subject, o.event_id))
   and {{state}}
   and o.event_time >= {{from}} and o.event_time <= {{until}}
   and (o.event_time < {{until}} or o.id::text < {{before_row}})
 order by o.event_time desc, o.id::text desc
 limit {{limit}}
