-- What an incident needs after Stripe has forgotten its events. Its readers and their lockouts are not stored: they
-- follow from the index, the site's rows and our ledger.

-- From a cluster's first late or missing event to just after its last. Audits can see overlapping parts of one outage.
create table readerdesk.incident_clusters (
    cluster_from  timestamptz not null,
    cluster_until timestamptz not null check (cluster_until > cluster_from),
    primary key (cluster_from, cluster_until)
);

-- Until now the support role could write the index too, so what it holds is unverified until Stripe has listed it again.
alter table readerdesk.stripe_events
    add column status     text,                           -- the subscription's, in an event that changes one
    add column price_ids  jsonb not null default '[]',
    add column subscribed boolean not null default false, -- the endpoint took this type when the event was listed
    add column verified   boolean not null default false;
alter table readerdesk.stripe_events alter column verified set default true;
create index on readerdesk.stripe_events (subscription_id);

alter table readerdesk.event_coverage
    add column verified boolean not null default false,
    drop constraint event_coverage_pkey,
    add primary key (covered_from, verified);
alter table readerdesk.event_coverage alter column verified set default true;
