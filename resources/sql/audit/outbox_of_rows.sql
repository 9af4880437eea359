select * from {{outbox}} o where o.subject = any({{row_ids}}) order by o.created_at, o.event_time
