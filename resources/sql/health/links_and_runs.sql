select (select count(*) from readerdesk.links) as links,
       (select max(finished_at) from readerdesk.reconciliation_runs where complete) as last_run
