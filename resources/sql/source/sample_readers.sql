-- Some who have access, some who had, and some whom only a customer ties to Stripe.
(select reader_id::text as id from {{subscriptions}} s where status in ('active', 'trialing') limit {{half}})
union
(select reader_id::text from {{subscriptions}} s
  where stripe_id is not null and status not in ('active', 'trialing') limit {{half}} / 2)
union
(select reader_id::text from {{customers}} c where customer_id is not null limit {{half}} / 2)
order by id
