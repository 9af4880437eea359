-- Notes, escalations, blocks and courtesies are kinds of action.
create index on readerdesk.actions (kind, at);
create index on readerdesk.entitlement_changes (reader_id, id)
 where reason_code in ('courtesy', 'courtesy_ended', 'courtesy_replaced', 'ended_by_decision');

-- Where standard_conforming_strings was off, the first migration's pattern lost its backslash.
alter table readerdesk.actions drop constraint actions_reason_check,
    add constraint actions_reason_check check (reason ~ E'\\S' and length(reason) <= 2000);
-- Of the row that a change overwrote: when the site had last written it, and the site's own answer for it.
alter table readerdesk.entitlement_changes add before_since timestamptz, add before_grants boolean;
