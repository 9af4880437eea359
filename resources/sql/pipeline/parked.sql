-- One row for each batch of ids, which takes far less memory than one for each id. A log may have a row for each attempt.
select json_agg(event_id order by place) as event_ids, sum(count(*)) over ()::bigint as total
  from (select w.event_id,
               row_number() over (order by bool_and(w.outcome = 'ignored'), max(w.received_at) desc, w.event_id desc) - 1
                   as place
          from {{webhooks}} w
         where w.parked and (w.outcome <> 'ignored' or w.reason <> all({{hidden_reasons}}))
           and ({{any_type}} or w.type like 'customer.subscription.%')
           and ({{any_customer}} or {{owner_key}} = any({{customer_ids}}))
         group by w.event_id) numbered
 group by place / {{batch}}
 order by place / {{batch}}
