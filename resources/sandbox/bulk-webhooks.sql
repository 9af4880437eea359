INSERT INTO processor_webhooks (processor, stripe_event_id, type, payload, processed_at, created_at, updated_at)
SELECT 'stripe', event ->> 'id', event ->> 'type', event, arrival, arrival, arrival
  FROM jsonb_array_elements($1) AS event, to_timestamp((event ->> 'created')::bigint + 2) AS arrival
