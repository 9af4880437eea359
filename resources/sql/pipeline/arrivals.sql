select w.event_id from {{webhooks}} w
 where w.received_at >= {{from}} and w.received_at < {{until}} and w.type = any({{types}})
