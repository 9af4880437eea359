-- One page of the live rows, and of those that changed lately.
select stripe_id, status <> 'canceled' as live, updated_at >= {{since}} as changed,
       status <> 'canceled' and period_end between {{since}} and now() as ran_out
  from {{subscriptions}} s
 where stripe_id > {{after}} and (status <> 'canceled' or updated_at >= {{since}})
 order by stripe_id
 limit {{limit}}
