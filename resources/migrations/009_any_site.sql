alter table readerdesk.settings
    add traits   jsonb not null default '{}', -- What the write function must know of the profile
    add left_out jsonb not null default '{}'; -- The statements that failed their trial, each with why

-- Until when a delivery that Stripe still owes could undo the change.
alter table readerdesk.entitlement_changes add open_until timestamptz;
create index on readerdesk.entitlement_changes (open_until) where open_until is not null;

-- Whether the link was also written to the site's own tables.
alter table readerdesk.link_entries add on_site boolean not null default false;
