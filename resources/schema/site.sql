-- The site's tables, reached only through the statements that setup stored. They are bound when they run, so the
-- site's migrations never meet a dependency of ours.

create function readerdesk.statement(wanted text) returns text
language plpgsql set search_path = pg_catalog, pg_temp as $$
declare
    stored text := (select sql from readerdesk.statements where name = wanted);
begin
    if stored is null then
        perform readerdesk.refuse('unknown_schema', format('The source profile has no statement %s.', wanted));
    end if;
    return stored;
end $$;

create function readerdesk.refuse_misfit(statement text, problem text) returns void
language sql set search_path = pg_catalog, pg_temp as $$
    select readerdesk.refuse('not_set_up', format(
        'The stored statement %s no longer fits the tables (%s), so nothing was written. The database''s owner can '
        'run “readerdesk setup” again, with a source profile that fits.', statement, problem))
$$;

-- The rows of one of the profile's queries whose `key` is `value`. A literal takes the column's type and its index.
create function readerdesk.site_rows(query text, key text, value text) returns setof jsonb
language plpgsql set search_path = pg_catalog, pg_temp as $$
begin
    return query execute format('select to_jsonb(found) from (%s) found where found.%I = %L',
                                readerdesk.statement('queries.' || query), key, value);
exception
    when invalid_text_representation then return; -- No row has an id of that form
    when undefined_table or undefined_column then perform readerdesk.refuse_misfit('queries.' || query, sqlerrm);
end $$;

create function readerdesk.site_reader(id text) returns jsonb
language plpgsql set search_path = pg_catalog, pg_temp as $$
declare
    reader jsonb := (select r from readerdesk.site_rows('readers', 'id', id) r limit 1);
begin
    if reader is null then
        perform readerdesk.refuse('no_such_reader', 'There is no such reader.');
    end if;
    return reader;
end $$;

-- Runs one of the profile's [repair] statements with `given` as literals, and gives the number of its rows.
create function readerdesk.run_statement(name text, given jsonb) returns bigint
language plpgsql set search_path = pg_catalog, pg_temp as $$
declare
    template text := replace(readerdesk.statement('repair.' || name), '%', '%%');
    literals text[] := '{}';
    named    record;
    touched  bigint;
begin
    -- Names become positions first, so that no value is read for placeholders.
    for named in select * from jsonb_each_text(given) loop
        literals := array_append(literals, named.value);
        template := replace(template, '{{' || named.key || '}}', '%' || cardinality(literals) || '$L');
    end loop;
    execute format(template, variadic literals);
    get diagnostics touched = row_count;
    return touched;
exception when undefined_table or undefined_column or datatype_mismatch then
    perform readerdesk.refuse_misfit('repair.' || name, sqlerrm);
end $$;
