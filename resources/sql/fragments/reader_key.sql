left(lower(btrim(coalesce({{named_reader}}))), 255)
