-- What billing knows when a subscription event arrives.
-- $1 subscription, $2 reader named in its metadata, $3 Stripe customer, $4 first price
SELECT s.id, s.account_id, s.plan_id, s.status, s.current_period_start, s.current_period_end, s.cancel_at_period_end,
       s.canceled_at, s.last_processor_event_at,
       c.id AS event_customer_id, c.owner_id AS event_account_id, c.owner_type AS event_owner_type,
       p.id AS event_plan_id, p.currency AS event_currency
  FROM (SELECT) AS one_row
  LEFT JOIN subscriptions s ON s.processor_subscription_id = $1
  LEFT JOIN customers c ON c.id = coalesce((SELECT id FROM customers WHERE id = $2),
                                           (SELECT id FROM customers WHERE processor_customer_id = $3))
  LEFT JOIN plans p ON p.processor_price_id = $4
