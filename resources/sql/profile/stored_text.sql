-- In a block, since the table may be absent, hidden or of a version without the column.
do $$
begin
    perform set_config('readerdesk.answer', (select to_jsonb(s) ->> 'profile' from readerdesk.settings s), true);
exception when undefined_table or invalid_schema_name or insufficient_privilege then
    null;
end $$;
select current_setting('readerdesk.answer', true) as text
