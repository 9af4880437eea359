-- Reconciliation of many readers.

-- A run is an action of kind 'run'. Its row here is written when it ends, so a killed run has none.
create table readerdesk.reconciliation_runs (
    action_id   uuid primary key references readerdesk.actions,
    scope       text not null check (scope in ('recent', 'all')),
    started_at  timestamptz not null,
    finished_at timestamptz not null default clock_timestamp(),
    complete    boolean not null,
    checked     integer not null default 0,
    held        integer not null default 0,
    skipped     integer not null default 0,
    requests    integer not null default 0 -- to Stripe, whose reads are rationed
);
create index on readerdesk.reconciliation_runs (scope, started_at) where complete;

-- Only the run named here may write, until it expires. Session locks would fail through pgbouncer.
create table readerdesk.lease (
    only_row   boolean primary key default true check (only_row),
    run_id     uuid not null,
    expires_at timestamptz not null
);

-- What the last complete run held. Every run looks at all of these again; their history is in the touches.
create table readerdesk.holds (
    subscription_id text primary key,
    reader_id       text,
    customer_id     text,
    reason_code     text not null,
    message         text not null,
    cause           text,
    change          text, -- in words
    since           timestamptz not null default clock_timestamp(),
    seen_at         timestamptz not null default clock_timestamp()
);
