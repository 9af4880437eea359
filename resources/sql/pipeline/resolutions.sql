select subject, at, actor, reason, details ->> 'outcome' as outcome, details ->> 'tried_at' as tried_at,
       details @> '{"row_only": true}' as row_only
  from (select distinct on (subject) *
          from readerdesk.actions
         where kind in ('resolve', 'reopen') and subject = any({{event_ids}})
         order by subject, at desc) latest
 where kind = 'resolve'
