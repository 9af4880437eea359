select now(),
       (select json_object_agg(cause, repairs)
          from (select coalesce(cause, '') as cause, count(*) as repairs from readerdesk.repairs
                 where at > now() - interval '1 hour' group by 1) causes) as repairs,
       (select json_object_agg(reason_code, holds)
          from (select reason_code, count(*) as holds from readerdesk.open_holds
                 where acknowledged_at is null and exempt_until is null group by 1) reasons) as waiting,
       (select max(started_at) from readerdesk.reconciliation_runs where scope = 'recent' and complete) as last_recent,
       (select max(started_at) from readerdesk.reconciliation_runs where scope = 'all' and complete) as last_all
