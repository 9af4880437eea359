select a.id, a.at, a.subject as scope, a.actor, a.reason, a.result_message, r.finished_at, r.complete, r.checked,
       r.held, r.skipped, r.requests,
       exists (select from readerdesk.lease l where l.run_id = a.id and l.expires_at > now()) as running,
       (select count(*) from readerdesk.entitlement_changes c where c.action_id = a.id) as changed
  from readerdesk.activity a left join readerdesk.reconciliation_runs r on r.action_id = a.id
 where a.kind = 'run'
 order by a.at desc
 limit {{limit}}
