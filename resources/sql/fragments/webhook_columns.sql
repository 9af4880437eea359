w.event_id, w.type, w.received_at, w.processed_at, w.outcome, left(w.reason, 20000) as reason,
(select case when octet_length(whole) <= 1048576 then whole end
   from (select w.payload::text as whole offset 0) once) as payload
