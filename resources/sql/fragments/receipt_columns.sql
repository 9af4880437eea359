w.event_id, w.type, w.received_at, w.processed_at, w.outcome, left(w.reason, 500) as reason,
{{has_outbox_row}} as has_outbox_row
