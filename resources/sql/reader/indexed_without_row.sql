select e.*
  from readerdesk.stripe_events e
 where (e.customer_id = any({{customer_ids}})
        or e.customer_id = any({{payer_ids}}) and e.subscription_id = any({{subscription_ids}}))
   and not exists (select from {{webhooks}} w where w.event_id = e.event_id)
   and not exists (select from {{subscriptions}} s where s.stripe_id = e.subscription_id and s.reader_id <> {{reader_id}})
 order by e.created
