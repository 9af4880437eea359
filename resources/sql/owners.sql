select 'subscription' as via, s.stripe_id::text as clue, r.*
  from {{subscriptions}} s join {{readers}} r on r.id = s.reader_id
 where s.stripe_id = any({{subscription_ids}}) and (s.status <> 'canceled' or not {{is_freed}})
union all
select 'customer', r.customer_id::text, r.* from {{readers}} r where r.customer_id = any({{customer_ids}})
union all
select 'metadata', null, r.* from {{readers}} r where r.id = any({{reader_ids}})
