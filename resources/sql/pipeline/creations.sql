select {{webhook_columns}} from {{webhooks}} w
 where w.type = 'customer.subscription.created' and {{subscription_key}} = any({{subscription_ids}})
