with keys as {{webhook_keys}}
select {{webhook_columns}}
  from {{webhooks}} w
 where w.event_id = any(array((select event_id from keys where object_key = {{id}} limit 20)
                              union
                              (select event_id from keys where owner_key = {{id}} limit 200)
                              union
                              (select event_id from keys where subscription_key = {{id}} limit 20)))
