select *
  from (select count(*) filter (where o.created_at >= {{day_ago}}) as outbox_rows, max(o.created_at) as last_outbox_row
          from {{outbox}} o where o.effect <> 'other') outbox,
       (select count(*) as live, count(*) filter (where s.period_end is null) as null_periods
          from {{subscriptions}} s where s.stripe_id is not null and s.status not in ('canceled', 'incomplete_expired')) periods
