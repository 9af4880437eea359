select * from readerdesk.stripe_events
 where customer_id = any({{customer_ids}}) and type like 'customer.subscription.%' and verified
