-- The subquery reads each payload from storage once, and not once for each column.
select event_id, payload ->> 'created' as created, left(payload ->> 'api_version', 60) as api_version,
       left(payload #>> '{data,object,status}', 60) as status,
       jsonb_path_query_array(payload, '$.data.object.items.data[*].price.id') as price_ids,
       {{customer_key}} as customer_id, {{subscription_key}} as subscription_id, {{reader_key}} as named_reader_id
  from (select w.event_id, w.payload #> '{}' as payload
          from {{webhooks}} w where w.event_id = any({{event_ids}}) offset 0) once
