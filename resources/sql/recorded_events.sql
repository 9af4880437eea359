select event_id from {{webhooks}} w where event_id = any({{event_ids}})
