select w.event_id
  from {{webhooks}} w
 where ({{type}} = '' or strpos(lower(w.type), lower({{type}})) > 0 or w.event_id = {{type}})
   and ({{outcome}} = '' or w.outcome = {{outcome}})
   and w.received_at >= {{from}} and w.received_at <= {{until}}
   and (w.received_at < {{until}} or w.event_id < {{before_event}})
 order by w.received_at desc, w.event_id desc
 limit {{limit}}
