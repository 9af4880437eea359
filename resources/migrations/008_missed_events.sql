-- Where the site keeps no full log, nothing else would show later that an event was once missing.
alter table readerdesk.stripe_events add column missed boolean not null default false;
