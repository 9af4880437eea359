select e.*
  from readerdesk.stripe_events e
 where e.type = any({{types}})
   and exists (select from readerdesk.repairs c
                where c.subscription_id = e.subscription_id and c.at > e.created)
   and not exists (select from {{webhooks}} w where w.event_id = e.event_id)
