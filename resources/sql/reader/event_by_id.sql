select {{webhook_columns}} from {{webhooks}} w where w.event_id = {{id}}
