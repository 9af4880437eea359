select * from readerdesk.stripe_events where created >= {{from}} and created < {{until}}
