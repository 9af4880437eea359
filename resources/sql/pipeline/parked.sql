-- Ignored rows come last, so that a flood of unhandled types cannot push a failure past the limit.
select w.event_id, count(*) over () as total
  from {{webhooks}} w
 where w.parked and (w.outcome <> 'ignored' or w.reason <> all({{hidden_reasons}}))
 order by w.outcome = 'ignored', w.received_at desc, w.event_id desc
 limit {{limit}}
