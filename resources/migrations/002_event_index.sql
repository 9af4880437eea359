-- An index of Stripe's events that outlives Stripe's 30 days. It holds no payloads.

create table readerdesk.stripe_events (
    event_id        text primary key,
    type            text not null,
    created         timestamptz not null,
    customer_id     text,
    subscription_id text,
    named_reader_id text,                          -- from the metadata
    pending         boolean not null default false -- Stripe still had a delivery to make when it was listed
);
create index on readerdesk.stripe_events (created);
create index on readerdesk.stripe_events (customer_id);

-- The times for which the index holds every event. Its rows never touch or overlap.
create table readerdesk.event_coverage (
    covered_from  timestamptz primary key,
    covered_until timestamptz not null check (covered_until > covered_from)
);
