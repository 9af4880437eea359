select * from readerdesk.stripe_events where event_id = {{id}}
