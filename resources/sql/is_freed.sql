-- Whether an unlink ended the row s, whose subscription is then nobody's.
exists (select from readerdesk.freed_subscriptions f where f.subscription_id = s.stripe_id)
