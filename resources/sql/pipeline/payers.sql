-- Whose payment each of these events is about, by other events that name the same charge or payment intent.
-- No index serves those, so they are sought only as far back as a bank takes a dispute.
with sought as materialized (
    select event_id, received_at, payment
      from {{webhooks}} w,
           unnest(array[payload #>> '{data,object,charge}', payload #>> '{data,object,payment_intent}']) payment
     where event_id = any({{event_ids}}) and payment is not null
)
select distinct sought.event_id, {{customer_key}} as customer_id
  from (select w.payload #> '{}' as payload from {{webhooks}} w
         where (w.type in ('invoice.paid', 'invoice.payment_succeeded', 'checkout.session.completed')
                or w.type like 'charge.%' or w.type like E'payment\\_intent.%')
           and w.received_at > (select min(received_at) from sought) - interval '200 days' offset 0) once
 cross join unnest(array[payload #>> '{data,object,id}', payload #>> '{data,object,charge}',
                         payload #>> '{data,object,payment_intent}']) named
  join sought on sought.payment = named
 where {{customer_key}} is not null
