-- Reconciliation of many readers.

-- A run is an action of kind 'run'. Its row here is written when it ends, so a killed run has none.
create table readerdesk.reconciliation_runs (
    action_id   uuid primary key references readerdesk.actions,
    scope       text not null check (scope in ('recent', 'all')),
    started_at  timestamptz not null,
    finished_at timestamptz not null default clock_timestamp(),
    complete    boolean not null
);

-- Only the run named here may write, until it expires. Session locks would fail through pgbouncer.
create table readerdesk.lease (
    only_row   boolean primary key default true check (only_row),
    run_id     uuid not null,
    expires_at timestamptz not null
);
