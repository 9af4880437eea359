-- Versions 4 and 5 changed no table.

alter table readerdesk.settings
    add rule_stated   boolean not null default false, -- Else setup only assumed it, and a desktop's stated rule wins
    add support_role  text not null default 'readerdesk_support',
    add engineer_role text not null default 'readerdesk_engineer',
    add profile       text not null default '';       -- The file that was laid over the built-in profile

-- Only a file can have given a rule that is not the default.
update readerdesk.settings
   set rule_stated = until_period_end or not (statuses @> '{trialing,active,past_due,unpaid}' and
                                              statuses <@ '{trialing,active,past_due,unpaid}');

-- The source profile's SQL. Only setup writes here, and the write function runs nothing else.
create table readerdesk.statements (
    name text primary key,
    sql  text not null
);

-- Whether the touch was an engineer's, and so ends the run's holds that it does not repeat.
alter table readerdesk.reconciliation_touches add settles_holds boolean not null default true;
alter table readerdesk.reconciliation_touches alter settles_holds drop default;

create index on readerdesk.entitlement_changes (subscription_id, id);
