select distinct on (subject) subject, at, actor, reason
  from readerdesk.actions
 where kind = 'resolve' and subject = any({{event_ids}})
 order by subject, at
