left({{as_id}}(btrim(coalesce({{named_reader}}))), 255)
