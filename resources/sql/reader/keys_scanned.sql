-- The keys that reader/webhooks can come to, in one scan. Working keys out takes longer than reading a payload, so it is
-- done only for the rows that a glance cannot put down to someone else.
materialized (
    with near as materialized (
        select event_id, {{keys_of_payload}}
          from (select event_id, stored #> '{}' as payload
                  from (select event_id, indexed_payload as stored, indexed_payload #> '{data,object}' as object
                          from {{webhooks}} w offset 0) glanced
                 where not coalesce(starts_with(object ->> 'customer', 'cus_'), false)
                    or object ->> 'customer' = any((select customers from own) || {{charges}}::text[])
                    or coalesce(object ->> 'subscription', object -> 'parent' -> 'subscription_details' ->> 'subscription',
                                object ->> 'id') = any((select subscriptions from own)::text[])
                    or {{object_names_reader}}
                offset 0) unpacked
    )
    select * from near
    union all
    -- Only a customer that is not the reader's own leads to further rows, and to a second scan.
    select event_id, {{keys_of_payload}}
      from (select event_id, indexed_payload #> '{}' as payload from {{webhooks}} w offset 0) unpacked
     where exists (select from near, own
                    where starts_with(owner_key, 'cus_') and owner_key <> all(customers)
                      and (reader_key = {{reader_id}} or subscription_key = any(subscriptions)))
)
