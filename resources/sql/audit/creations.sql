select w.event_id
  from {{webhooks}} w
 where w.type = 'customer.subscription.created' and w.outcome = 'handled'
   and {{subscription_key}} = any({{subscription_ids}})
