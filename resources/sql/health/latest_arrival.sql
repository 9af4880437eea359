select received_at, left(payload ->> 'api_version', 60) as api_version
  from (select w.received_at, w.payload from {{webhooks}} w order by w.received_at desc limit 1) latest
