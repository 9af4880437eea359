select {{receipt_columns}} from {{webhooks}} w where w.event_id = any({{event_ids}})
