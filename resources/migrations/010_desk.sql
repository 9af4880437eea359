-- Notes, escalations, blocks and courtesies are kinds of action.
create index on readerdesk.actions (kind, at);
create index on readerdesk.entitlement_changes (reader_id, id)
 where reason_code in ('courtesy', 'courtesy_ended', 'courtesy_replaced', 'ended_by_decision');

-- Where standard_conforming_strings was off, the first migration's pattern lost its backslash.
alter table readerdesk.actions drop constraint actions_reason_check,
    add constraint actions_reason_check check (reason ~ E'\\S' and length(reason) <= 2000);
