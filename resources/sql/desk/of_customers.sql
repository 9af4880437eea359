select * from readerdesk.activity where reader_id is null and subject = any({{customer_ids}}) order by at
