select w.event_id, {{subscription_key}} as subscription_id
  from {{webhooks}} w
 where w.type = 'customer.subscription.created' and w.outcome = 'handled'
   and {{subscription_key}} in (select stripe_id::text from {{subscriptions}} s where reader_id = any({{reader_ids}}))
