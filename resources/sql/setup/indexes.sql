-- Billing computes these on every insert, so each is made of built-in operators that cannot raise, and is cut to a
-- length that always fits an index. The queries use the same fragments, which is what lets them use the indexes.
create index concurrently readerdesk_customers_email on {{billing}}.customers ({{email_key}});
create index concurrently readerdesk_customers_owner on {{billing}}.customers (owner_id);
create index concurrently readerdesk_webhooks_owner on {{billing}}.processor_webhooks ({{owner_key}});
create index concurrently readerdesk_webhooks_subscription on {{billing}}.processor_webhooks ({{subscription_key}});
create index concurrently readerdesk_webhooks_reader on {{billing}}.processor_webhooks ({{reader_key}});
create index concurrently readerdesk_webhooks_object on {{billing}}.processor_webhooks ({{object_key}});
create index concurrently readerdesk_webhooks_arrival on {{billing}}.processor_webhooks (created_at);
create index concurrently readerdesk_webhooks_parked on {{billing}}.processor_webhooks (created_at)
    where processed_at is null or error <> '';
create index concurrently readerdesk_outbox_time on {{billing}}.outbox_events (time);
