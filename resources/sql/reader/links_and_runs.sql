select (select json_agg(customer_id order by customer_id) from readerdesk.links
         where reader_id = {{reader_id}}) as linked_customers,
       (select max(started_at) from readerdesk.reconciliation_runs where scope = 'all' and complete) as last_full_run
