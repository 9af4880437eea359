-- The earliest resend of this event that is still under way.
select id from readerdesk.activity
 where kind = 'resend' and subject = {{event_id}} and result = 'outcome_unknown' and at > now() - interval '2 minutes'
 order by at limit 1
