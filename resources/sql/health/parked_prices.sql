-- The prices with no plan that lead readers' parked subscription events, latest first. A flood of rows is cut short
-- before any payload is read.
select price_id
  from (select left(payload #>> '{data,object,items,data,0,price,id}', 255) as price_id,
               {{customer_key}} as customer_id, received_at, for_its_plan
          from (select w.payload, w.received_at, coalesce(w.reason = any({{plan_reasons}}), false) as for_its_plan
                  from {{webhooks}} w
                 where w.parked and w.type like 'customer.subscription.%'
                 order by for_its_plan desc, w.received_at desc
                 limit 10000) latest) seen
 where price_id is not null
   and not exists (select from {{plans}} p where p.price_id = seen.price_id)
   and (for_its_plan or customer_id in (select c.customer_id from {{customers}} c))
 group by price_id
 order by max(received_at) desc, price_id
