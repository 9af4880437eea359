-- One page of the live rows, and of those that changed lately. A row that has ended and still gives access is live.
select stripe_id, live, updated_at >= {{since}} as changed, live and period_end between {{since}} and now() as ran_out
  from (select stripe_id, updated_at, period_end,
               status not in ('canceled', 'incomplete_expired') or grants is true as live
          from {{subscriptions}} s where is_gift is not true) s
 where stripe_id > {{after}} and (live or updated_at >= {{since}})
 order by stripe_id
 limit {{limit}}
