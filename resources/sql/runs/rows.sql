select * from {{subscriptions}} s where stripe_id = any({{subscription_ids}})
