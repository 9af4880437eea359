-- The earliest resend of this event that is still under way. One whose connection has gone is not: its process died.
select id from readerdesk.activity a
 where kind = 'resend' and subject = {{event_id}} and result = 'outcome_unknown' and at > now() - interval '2 minutes'
   and exists (select from pg_stat_activity
                where datname = current_database() and usename = a.actor and coalesce(backend_start <= a.at, true))
 order by at limit 1
