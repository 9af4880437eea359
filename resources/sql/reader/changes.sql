select * from readerdesk.entitlement_changes where reader_id = {{reader_id}} order by id
