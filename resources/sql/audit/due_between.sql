-- The indexed events that the site has, or should have.
select e.*
  from readerdesk.stripe_events e
 where e.created >= {{from}} and e.created < {{until}} and ({{full_log}} or e.missed)
   and (e.subscribed or e.type = any({{needed}}) or exists (select from {{webhooks}} w where w.event_id = e.event_id))
