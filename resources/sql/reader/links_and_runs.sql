select (select json_agg(customer_id order by customer_id) from readerdesk.links
         where reader_id = {{reader_id}}) as linked_customers,
       (select json_agg(distinct subject) from readerdesk.actions
         where reader_id = {{reader_id}} and kind = 'unlink'
           and subject not in (select customer_id from readerdesk.links
                                where reader_id = {{reader_id}})) as withdrawn_customers,
       (select json_agg(json_build_array(cluster_from, cluster_until)) from readerdesk.incident_clusters
         where cluster_until > now() - interval '61 days') as incidents,
       (select max(open_until) from readerdesk.open_repairs where reader_id = {{reader_id}}) as repair_open_until,
       (select json_agg(d) from readerdesk.decisions d where reader_id = {{reader_id}}) as decisions,
       (select max(finished_at) from readerdesk.reconciliation_runs where complete) as last_run,
       (select json_object_agg(subscription_id, until) from readerdesk.exemptions) as exemptions,
       (select max(started_at) from readerdesk.reconciliation_runs where scope = 'all' and complete) as last_full_run
