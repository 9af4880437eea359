-- The second name is that of a ping through Stripe's v2 API.
select w.event_id, w.received_at, w.outcome, left(w.reason, 500) as reason
  from {{webhooks}} w
 where w.received_at >= {{since}} and w.type in ('ping', 'v2.core.event_destination.ping')
 order by w.received_at desc, w.event_id desc
 limit 1
