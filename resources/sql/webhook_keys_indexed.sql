not materialized (select event_id, {{keys_of_payload}}
                    from (select event_id, indexed_payload as payload from {{webhooks}} w) indexed)
