select relnamespace::regnamespace::text as name from pg_class where oid = {{table}}::regclass
