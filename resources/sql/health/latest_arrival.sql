with latest as (select w.received_at, w.type, w.payload from {{webhooks}} w order by w.received_at desc limit 20)
select received_at, left(payload ->> 'api_version', 60) as api_version,
       (select left(payload ->> 'account', 60) from latest
         where type like 'customer.subscription.%' order by received_at desc limit 1) as account
  from latest order by received_at desc limit 1
