select * from {{subscriptions}} s where reader_id = any({{reader_ids}}) order by marker nulls first, stripe_id
