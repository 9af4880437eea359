INSERT INTO subscriptions (processor_subscription_id, account_id, customer_id, plan_id, status, current_period_start,
                           current_period_end, cancel_at_period_end, canceled_at, last_processor_event_at,
                           created_at, updated_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $11)
    ON CONFLICT (processor_subscription_id) DO UPDATE
   SET plan_id = $4, status = $5, current_period_start = $6, current_period_end = $7, cancel_at_period_end = $8,
       canceled_at = $9, last_processor_event_at = $10, updated_at = $11
RETURNING id
