-- Reads no row, and fails where a table, a column or a privilege is missing.
select from {{readers}} r, {{plans}} p, {{subscriptions}} s, {{webhooks}} w, {{outbox}} o, {{customers}} c, {{members}} m limit 0
