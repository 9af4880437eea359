-- The keys are subscriptions' ids and readers'.
with keys as {{webhook_keys}}
select event_id, key
  from (select event_id, subscription_key as key from keys where subscription_key = any({{keys}})
        union all
        select event_id, reader_key from keys where reader_key = any({{keys}})) k
  join {{webhooks}} w using (event_id)
 where w.type = any({{types}})
