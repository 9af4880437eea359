select * from {{outbox}} o where event_id = any({{event_ids}})
union all
select * from {{outbox}} o where subject = any({{row_ids}}) and (event_id is null or event_id <> all({{event_ids}}))
union all
-- A started row names no event, so once its subscription's row is deleted only its time can find it.
select * from {{outbox}} o
 where {{has_rowless_starts}} and effect = 'started' and event_time = any({{rowless_starts}})
   and event_id is null and coalesce(account_id::text = {{account_id}}, true)
   and not exists (select from {{subscriptions}} s where s.id::text = o.subject)
order by created_at, event_time
