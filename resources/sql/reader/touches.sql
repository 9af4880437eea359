select * from readerdesk.reconciliation_touches where reader_id = {{reader_id}} order by id
