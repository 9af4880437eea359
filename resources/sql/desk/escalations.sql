-- The open ones, and those closed since a time with their closings. A null time gives none of the latter.
with closings as (select * from readerdesk.activity where kind = 'close_escalation' and at >= {{since}})
select * from readerdesk.open_escalations
union all
select * from closings
union all
select * from readerdesk.activity where id in (select (details ->> 'escalation')::uuid from closings)
