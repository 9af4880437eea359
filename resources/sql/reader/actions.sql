-- With what was written about their Stripe customers before those were theirs.
select * from readerdesk.activity where reader_id = {{reader_id}}
union all
select * from readerdesk.activity
 where reader_id is null
   and subject = any({{customer_ids}}::text[] || array(select customer_id from readerdesk.links where reader_id = {{reader_id}}))
 order by at
