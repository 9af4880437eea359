select *, count(*) over () as total
  from readerdesk.entitlement_changes
 where action_id = {{action}}::uuid
 order by id
 limit {{limit}}
