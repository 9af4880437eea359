left(coalesce({{payload}} #>> '{data,object,customer,id}', {{payload}} #>> '{data,object,customer}',
              substring({{object_key}} from '^cus_.*'), {{payload}} #>> '{data,previous_attributes,customer}'), 255)
