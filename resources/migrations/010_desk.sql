-- Notes, escalations, blocks and courtesies are kinds of action.
create index on readerdesk.actions (kind, at);
create index on readerdesk.entitlement_changes (reader_id, id)
 where reason_code in ('courtesy', 'courtesy_ended', 'courtesy_replaced', 'ended_by_decision');
