select * from readerdesk.open_holds order by since, subscription_id
