with own as materialized (
    select array(select customer_id from {{links}} l where reader_id = {{reader_id}}) || {{customer_ids}}::text[] as customers,
           array(select stripe_id::text from {{subscriptions}} s where reader_id = {{reader_id}}) as subscriptions
),
keys as {{webhook_keys}},
direct as materialized (
    select event_id from keys where owner_key = any((select customers from own) || {{charges}}::text[])
    union
    select event_id from keys where reader_key = {{reader_id}}
    union
    select event_id from keys where subscription_key = any((select subscriptions from own)::text[])
),
-- What those events name leads to the rest: a subscription without a row, a customer that the site never stored, and
-- the disputes and refunds of a charge.
named as materialized (
    select distinct id
      from (select payload #> '{}' as payload from {{webhooks}} w
             where event_id = any(array(select event_id from direct)) offset 0) unpacked,
           unnest(array[{{customer_key}}, {{subscription_key}}, {{object_key}},
                        payload #>> '{data,object,charge}', payload #>> '{data,object,latest_charge}',
                        payload #>> '{data,object,payment_intent}']) id
     where id ~ '^(cus|sub|ch|py|pi)_'
),
found as (
    select event_id from direct
    union
    select event_id from keys where subscription_key = any(array(select id from named where id like 'sub%'))
    union
    select event_id from keys
     where owner_key = any(array(select id from named
                                  where id not like 'sub%'
                                    and not exists (select from {{customers}} c where c.customer_id = named.id)))
)
select {{webhook_digest}}
  from (select * from {{webhooks}} w
         where event_id = any(array(select event_id from found))
         order by received_at desc, event_id limit {{limit}}) w
