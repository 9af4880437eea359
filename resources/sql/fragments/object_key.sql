left(coalesce({{payload}} #>> '{data,object,id}', {{payload}} #>> '{related_object,id}'), 255)
