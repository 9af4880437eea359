-- A charge or a payment intent that only another object names. No index serves this.
select {{webhook_columns}}
  from {{webhooks}} w
 where {{id}} in (payload #>> '{data,object,payment_intent}', payload #>> '{data,object,charge}',
                  payload #>> '{data,object,latest_charge}')
 limit 20
