select mode = 'true' as livemode
  from (select payload -> 'livemode' as mode
          -- Both ends of an index that the site has anyway.
          from ((select payload from {{webhooks}} w order by event_id limit 10)
                union all
                (select payload from {{webhooks}} w order by event_id desc limit 10)) sample offset 0) modes
 where jsonb_typeof(mode) = 'boolean'
