-- As webhook_columns, with only what rules and sentences read of the payload: its plain values, the objects named here,
-- and of each item or line its price and period.
w.event_id, w.type, w.received_at, w.processed_at, w.outcome, left(w.reason, 20000) as reason,
(select case when octet_length(digest) <= 1048576 then digest end
   from (select case when jsonb_typeof(whole #> '{data,object}') = 'object' then jsonb_set(whole, '{data,object}', (
             select coalesce(jsonb_object_agg(key, case
                        when key in ('items', 'lines') and jsonb_typeof(value -> 'data') = 'array'
                        then jsonb_strip_nulls(jsonb_build_object('has_more', value -> 'has_more', 'data', array(
                            select jsonb_build_object(
                                       'amount', item -> 'amount', 'quantity', item -> 'quantity',
                                       'period', item -> 'period', 'pricing', item -> 'pricing',
                                       'current_period_start', item -> 'current_period_start',
                                       'current_period_end', item -> 'current_period_end',
                                       'price', case when jsonb_typeof(price) = 'object' then jsonb_build_object(
                                           'id', price -> 'id', 'product', price -> 'product',
                                           'nickname', price -> 'nickname', 'lookup_key', price -> 'lookup_key')
                                           else price end)
                              from jsonb_array_elements(value -> 'data') item,
                                   coalesce(nullif(item -> 'price', 'null'), item -> 'plan') price)))
                        else value end), '{}')
               from jsonb_each(whole #> '{data,object}')
              where jsonb_typeof(value) not in ('null', 'object')
                 or jsonb_typeof(value) = 'object' and key = any(
                        '{items, lines, metadata, parent, customer, subscription, charge, payment_intent, payments, card,
                          default_payment_method, discount, status_transitions, cancellation_details, pause_collection,
                          pending_update, trial_settings, test_clock}')))
                else whole end::text as digest
           from (select w.payload #> '{}' as whole offset 0) unpacked offset 0) once) as payload
