select e.*
  from readerdesk.stripe_events e
 where e.customer_id = any({{customer_ids}}) and e.subscription_id = any({{subscription_ids}})
   and not exists (select from {{webhooks}} w where w.event_id = e.event_id)
