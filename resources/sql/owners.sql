select 'subscription' as via, s.stripe_id::text as clue, r.*
  from {{subscriptions}} s join {{readers}} r on r.id = s.reader_id
 where s.stripe_id = any({{subscription_ids}}) and (s.status <> 'canceled' or not {{is_freed}})
union all
select 'customer', c.customer_id, r.*
  from {{customers}} c join {{readers}} r on r.id = c.reader_id
 where c.customer_id = any({{customer_ids}})
union all
select 'metadata', null, r.* from {{readers}} r where r.id = any({{reader_ids}})
