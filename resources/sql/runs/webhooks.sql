select {{webhook_columns}} from {{webhooks}} w where event_id = any({{event_ids}}) order by received_at
