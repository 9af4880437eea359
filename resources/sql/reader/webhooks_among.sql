select {{webhook_digest}}
  from (select * from {{webhooks}} w
         where event_id = any({{event_ids}})
         order by received_at desc, event_id limit {{limit}}) w
