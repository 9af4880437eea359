select name, indisvalid as valid from unnest({{indexes}}::text[]) name join pg_index on indexrelid = to_regclass(name)
