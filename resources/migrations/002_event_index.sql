-- An index of Stripe's events that outlives Stripe's 30 days. It holds no payloads.

create table readerdesk.stripe_events (
    event_id        text primary key,
    type            text not null,
    created         timestamptz not null,
    customer_id     text,
    subscription_id text
);
create index on readerdesk.stripe_events (created);
create index on readerdesk.stripe_events (customer_id);
