-- Each operator on a stored payload would decompress it anew, so the inner query does that once a row.
materialized (select event_id, {{keys_of_payload}}
                from (select event_id, indexed_payload #> '{}' as payload from {{webhooks}} w offset 0) unpacked)
