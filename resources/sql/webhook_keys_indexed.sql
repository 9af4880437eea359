not materialized (select event_id, {{keys_of_payload}} from {{webhooks}} w)
