-- Whether the webhook row w caused an outbox row. A started row names no event, so it is matched by subscription and
-- time, or by time alone once its subscription row has been deleted.
case when exists (select from {{outbox}} o where o.event_id = w.event_id) then true
     when w.type <> 'customer.subscription.created' then false
     when exists (select from {{subscriptions}} s join {{outbox}} o on o.subject = s.id::text
                   where s.stripe_id = w.payload #>> '{data,object,id}' and o.effect = 'started'
                     and to_jsonb(extract(epoch from o.event_time)::bigint) = w.payload -> 'created') then true
     when w.outcome <> 'handled' then false
     else coalesce(w.payload -> 'created' in (
              select to_jsonb(extract(epoch from o.event_time)::bigint) from {{outbox}} o
               where o.effect = 'started'
                 and not exists (select from {{subscriptions}} s where s.id::text = o.subject)), false)
end
