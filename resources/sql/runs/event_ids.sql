-- Without the lookup indexes this is one scan, however many subscriptions are asked about.
with keys as {{webhook_keys}}
select k.event_id, k.subscription_key
  from keys k join {{webhooks}} w using (event_id)
 where k.subscription_key = any({{subscription_ids}}) and w.type = any({{types}})
