select w.outcome, case when w.outcome = 'ignored' then left(w.reason, 500) end as reason, w.type,
       w.received_at >= {{hour_ago}} as in_last_hour,
       w.type = any({{acted_on}}) and {{has_outbox_row}} as has_outbox_row, count(*) as rows
  from {{webhooks}} w
 where w.received_at >= {{day_ago}}
 group by 1, 2, 3, 4, 5
