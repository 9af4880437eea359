-- For the session, so only where it is ours alone. Through a pooler the process is another than the client was told.
select set_config(name, '0', false)
  from unnest(array['statement_timeout', 'lock_timeout', 'transaction_timeout']) name
 where current_setting(name, true) is not null and pg_backend_pid() = {{process}}
