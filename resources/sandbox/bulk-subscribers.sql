WITH given AS (
    SELECT * FROM jsonb_to_recordset($1) AS r (email text, customer text, subscription text, starts bigint, ends bigint)
), readers AS (
    INSERT INTO customers (owner_type, owner_id, processor, processor_customer_id, email, created_at, updated_at)
    SELECT 'Account', gen_random_uuid(), 'stripe', customer, email, to_timestamp(starts), to_timestamp(starts)
      FROM given
    RETURNING id, owner_id, processor_customer_id AS customer
)
INSERT INTO subscriptions (account_id, customer_id, plan_id, processor_subscription_id, status, current_period_start,
                           current_period_end, last_processor_event_at, created_at, updated_at)
SELECT owner_id, id, (SELECT id FROM plans WHERE processor_price_id = 'price_digital'), subscription, 'active',
       to_timestamp(starts), to_timestamp(ends), to_timestamp(starts), to_timestamp(starts), to_timestamp(starts)
  FROM given JOIN readers USING (customer)
