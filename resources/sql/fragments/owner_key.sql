left(coalesce({{customer_key}},
              {{payload}} #>> '{data,object,charge,id}', {{payload}} #>> '{data,object,charge}',
              {{payload}} #>> '{data,object,payment_intent}'), 255)
