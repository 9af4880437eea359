left(coalesce(substring({{object_key}} from '^sub_(?!sched_).*'),
              {{payload}} #>> '{data,object,subscription,id}', {{payload}} #>> '{data,object,subscription}',
              {{payload}} #>> '{data,object,parent,subscription_details,subscription}'), 255)
