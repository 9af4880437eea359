-- Whether the site is waiting for a lock behind this login's index step. Autovacuum has no login, and can wait.
select exists (select from pg_stat_activity waiter, pg_stat_activity builder
                where waiter.pid in (select pid from pg_locks where not granted and locktype = 'relation')
                  and waiter.usesysid is not null and waiter.application_name <> builder.application_name
                  and builder.usename = session_user and builder.datname = current_database()
                  and strpos(builder.query, left({{sql}}, 60)) > 0
                  and builder.pid = any(pg_blocking_pids(waiter.pid))) as waiting
