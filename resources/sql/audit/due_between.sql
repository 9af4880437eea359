-- The indexed events that billing has, or should have.
select e.*
  from readerdesk.stripe_events e
 where e.created >= {{from}} and e.created < {{until}}
   and (e.subscribed or e.type = any({{acted_on}}) or exists (select from {{webhooks}} w where w.event_id = e.event_id))
