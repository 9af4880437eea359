-- The settings and the append-only ledger. Nothing of ours hangs on the site's tables: no trigger, view or foreign
-- key, so nothing can fail the site's writes or migrations.

create schema readerdesk;

create table readerdesk.migrations (
    version    integer primary key,
    applied_at timestamptz not null default now(),
    applied_by text not null default session_user
);

create table readerdesk.settings (
    only_row         boolean primary key default true check (only_row),
    endpoint_id      text not null,
    livemode         boolean not null,
    statuses         text[] not null,
    until_period_end boolean not null,
    grace_minutes    integer not null check (grace_minutes >= 0)
);

-- What someone set out to do. The result is a row of its own, so a crash in between leaves the intent.
create table readerdesk.actions (
    id        uuid primary key default gen_random_uuid(),
    at        timestamptz not null default clock_timestamp(),
    kind      text not null,
    reader_id text,
    subject   text,
    actor     text not null default session_user,
    reason    text not null check (reason ~ E'\\S' and length(reason) <= 2000),
    details   jsonb not null default '{}'
);
create index on readerdesk.actions (at);
create index on readerdesk.actions (reader_id);
create index on readerdesk.actions (subject, kind);

create table readerdesk.action_results (
    action_id uuid primary key references readerdesk.actions,
    at        timestamptz not null default clock_timestamp(),
    result    text not null,
    message   text
);

create table readerdesk.entitlement_changes (
    id              bigint generated always as identity primary key,
    at              timestamptz not null default clock_timestamp(),
    action_id       uuid not null references readerdesk.actions,
    reader_id       text not null,
    subscription_id text not null,
    kind            text not null check (kind in ('grant', 'extend', 'revoke', 'correct')),
    reason_code     text not null check (reason_code ~ '^[a-z][a-z_]{2,63}$'),
    cause           text,
    handler         text not null,
    marker          timestamptz,
    before          jsonb,
    after           jsonb not null,
    actor           text not null default session_user
);
create index on readerdesk.entitlement_changes (reader_id);
create index on readerdesk.entitlement_changes (at);
create index on readerdesk.entitlement_changes (action_id);

create table readerdesk.reconciliation_touches (
    id        bigint generated always as identity primary key,
    at        timestamptz not null default now(), -- Before the changes of its transaction
    action_id uuid not null references readerdesk.actions,
    reader_id text not null,
    scheduled boolean not null,
    checked   integer not null,
    changed   integer not null,
    held      jsonb not null,
    actor     text not null default session_user,
    reason    text not null
);
create index on readerdesk.reconciliation_touches (reader_id);

create table readerdesk.link_entries (
    id          bigint generated always as identity primary key,
    action_id   uuid not null references readerdesk.actions,
    customer_id text not null,
    reader_id   text not null,
    linked      boolean not null
);
create index on readerdesk.link_entries (customer_id, id);
create index on readerdesk.link_entries (reader_id);
