-- The subquery keeps the look into the outbox to these few rows.
select w.event_id
  from (select * from {{webhooks}} w
         where w.type = any({{types}})
           and {{subscription_key}} in (select subscription_id from readerdesk.repairs) offset 0) w
 where not ({{has_outbox_row}})
