select (select count(*) from readerdesk.links) as links,
       (select count(*) from readerdesk.open_repairs) as open_repairs,
       (select count(*) from readerdesk.decisions where kind = 'courtesy') as courtesies,
       (select max(finished_at) from readerdesk.reconciliation_runs where complete) as last_run
