select * from readerdesk.stripe_events where event_id = any({{event_ids}})
