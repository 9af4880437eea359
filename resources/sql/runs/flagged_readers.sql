select reader_id from {{subscriptions}} s
 where stripe_id is null and is_gift is not true and coalesce(grants, status <> 'canceled')
