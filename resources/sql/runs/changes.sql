select * from readerdesk.entitlement_changes where action_id = {{run_id}}::uuid order by cause, id
