select * from readerdesk.activity where reader_id = {{reader_id}} order by at
