select * from readerdesk.repairs where reader_id = any({{reader_ids}}) order by id
