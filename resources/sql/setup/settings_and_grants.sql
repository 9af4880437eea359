-- The endpoint, its mode and the access rule, which hold for every desktop.
insert into readerdesk.settings (endpoint_id, livemode, statuses, until_period_end, grace_minutes)
values ({{endpoint_id}}, {{livemode}}, {{statuses}}, {{until_period_end}}, {{grace_minutes}})
on conflict (only_row) do update
   set (endpoint_id, livemode, statuses, until_period_end, grace_minutes) =
       (excluded.endpoint_id, excluded.livemode, excluded.statuses, excluded.until_period_end, excluded.grace_minutes);

-- The roles only read. An engineer holds the support role too.
grant usage on schema {{billing}} to readerdesk_support;
grant select on {{billing}}.customers, {{billing}}.plans, {{billing}}.subscriptions, {{billing}}.processor_webhooks,
    {{billing}}.outbox_events to readerdesk_support;
grant select on all tables in schema readerdesk to readerdesk_support;

-- Any login that reads billing must use the same access rule.
grant usage on schema readerdesk to public;
grant select on readerdesk.settings, readerdesk.migrations to public;

-- All writing goes through the SECURITY DEFINER functions, and each checks its caller's role.
revoke all on all functions in schema readerdesk from public;
do $$
declare
    writer regprocedure;
begin
    for writer in select oid from pg_proc where pronamespace = 'readerdesk'::regnamespace and prosecdef loop
        execute format('grant execute on function %s to readerdesk_support', writer);
    end loop;
end $$;
