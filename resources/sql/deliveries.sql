select {{webhook_columns}},
       coalesce((select o.type from {{outbox}} o where o.event_id = w.event_id limit 1),
                -- A started row names no event.
                (select o.type
                   from {{subscriptions}} s join {{outbox}} o on o.subject = s.id::text
                  where w.type = 'customer.subscription.created' and w.outcome = 'handled' and o.effect = 'started'
                    and s.stripe_id = w.payload #>> '{data,object,id}'
                    and to_jsonb(extract(epoch from o.event_time)) = w.payload -> 'created'
                  limit 1)) as outbox_type
  from {{webhooks}} w
 where w.event_id = any({{event_ids}})
