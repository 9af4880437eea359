select m.version, s.endpoint_id, s.livemode, to_json(s.statuses) as statuses, s.until_period_end, s.grace_minutes
  from (select max(version) as version from readerdesk.migrations) m left join readerdesk.settings s on true
