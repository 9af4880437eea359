select * from readerdesk.entitlement_changes where reader_id = any({{reader_ids}}) order by id
