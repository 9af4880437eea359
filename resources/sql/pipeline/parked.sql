-- One row for each batch of ids, which takes far less memory than one for each id.
select json_agg(event_id order by place) as event_ids, sum(count(*)) over ()::bigint as total
  from (select w.event_id,
               row_number() over (order by w.outcome = 'ignored', w.received_at desc, w.event_id desc) - 1 as place
          from {{webhooks}} w
         where w.parked and (w.outcome <> 'ignored' or w.reason <> all({{hidden_reasons}}))
           and ({{any_type}} or w.type like 'customer.subscription.%')
           and ({{any_customer}} or {{owner_key}} = any({{customer_ids}}))) numbered
 group by place / {{batch}}
 order by place / {{batch}}
