-- Further Stripe customers that are a reader's.

-- A customer's latest entry decides.
create view readerdesk.links as
select customer_id, reader_id
  from readerdesk.link_entries e
 where linked
   and not exists (select from readerdesk.link_entries later where later.customer_id = e.customer_id and later.id > e.id);

-- Subscriptions whose access an unlink has ended. Their real owner may take the row.
create view readerdesk.freed_subscriptions as
select subscription_id, reader_id
  from readerdesk.entitlement_changes c
 where reason_code = 'link_withdrawn'
   and not exists (select from readerdesk.entitlement_changes later
                    where later.subscription_id = c.subscription_id and later.id > c.id);

-- Where the site hangs its rows on its own record of a customer, a link is written there too, and its withdrawal takes
-- that back. The rows that come or go with the customer get their ledger rows here. Gives whether it wrote.
create function readerdesk.write_link_on_site(reader text, customer text, linking boolean, action uuid) returns boolean
language plpgsql set search_path = pg_catalog, pg_temp set timezone = 'UTC' as $$
declare
    step    text := case when linking then 'link' else 'unlink' end;
    had     boolean := readerdesk.has_access(reader);
    earlier jsonb[] := array(select readerdesk.site_rows('subscriptions', 'reader_id', reader));
    later   jsonb[];
    touched bigint := readerdesk.run_statement(step, jsonb_build_object('reader_id', reader, 'customer', customer));
begin
    if touched = 0 then
        return false;
    elsif touched > 1 or (linking and had and not readerdesk.has_access(reader))
          or linking <> exists (select from readerdesk.site_rows('customers', 'customer_id', customer) c
                                 where c ->> 'reader_id' = reader) then
        perform readerdesk.refuse('access_not_as_promised', format(
            'The statement repair.%s did not do what was previewed, so nothing was changed.', step));
    end if;
    perform readerdesk.run_deferred_triggers();
    later := array(select readerdesk.site_rows('subscriptions', 'reader_id', reader));
    insert into readerdesk.entitlement_changes (action_id, reader_id, subscription_id, kind, reason_code, handler, before, after)
    select action, reader, s ->> 'stripe_id', case when linking then 'grant' else 'revoke' end,
           case when linking then 'customer_linked' else 'link_withdrawn' end, 'readerdesk.' || step,
           case when not linking then readerdesk.state_of_row(s) end,
           readerdesk.state_of_row(s) || case when linking then '{}' else '{"status": "canceled"}' end::jsonb
      from unnest(case when linking then later else earlier end) s
     where s ->> 'stripe_id' is not null and s ->> 'status' <> 'canceled'
       and s -> 'id' not in (select other -> 'id' from unnest(case when linking then earlier else later end) other);
    return true;
end $$;

-- Gives the new action, or null if there was nothing to record.
create function readerdesk.write_link(reader text, customer text, linking boolean, reason text) returns uuid
language plpgsql set search_path = pg_catalog, pg_temp as $$
declare
    in_ledger text;
    at_site   text;
    recorded  uuid;
    wrote     boolean := false;
begin
    perform readerdesk.require(customer ~ E'^\\S{1,255}$' and linking is not null, 'A link needs a Stripe customer.');
    perform readerdesk.take_turns(customer);
    select reader_id into in_ledger from readerdesk.links where customer_id = customer;
    select c ->> 'reader_id' into at_site from readerdesk.site_rows('customers', 'customer_id', customer) c;
    if in_ledger <> reader or (linking and at_site <> reader) then
        perform readerdesk.refuse('another_readers_customer', format('%s belongs to another reader.', customer));
    end if;
    if linking = (in_ledger is not null) or (linking and at_site is not null) then
        return null;
    end if;
    recorded := readerdesk.write_action(case when linking then 'link' else 'unlink' end, reader, customer, reason,
                                        'recorded');
    if readerdesk.has_statement('link') and readerdesk.has_statement('unlink')
       and (linking or (select on_site from readerdesk.link_entries where customer_id = customer order by id desc limit 1)) then
        if linking then
            perform readerdesk.require_unblocked(reader);
        end if;
        wrote := readerdesk.write_link_on_site(reader, customer, linking, recorded);
    end if;
    insert into readerdesk.link_entries (action_id, customer_id, reader_id, linked, on_site)
    values (recorded, customer, reader, linking, wrote and linking);
    return recorded;
end $$;

-- The action that an unlink's endings belong to. A link that is already withdrawn may still have access to end.
create function readerdesk.withdraw_link(reader text, customer text, reason text) returns uuid
language plpgsql set search_path = pg_catalog, pg_temp as $$
begin
    if exists (select from readerdesk.links where customer_id = customer and reader_id = reader) then
        return readerdesk.write_link(reader, customer, false, reason);
    elsif not exists (select from readerdesk.link_entries where customer_id = customer and reader_id = reader) then
        perform readerdesk.refuse('not_a_link', format('%s was never linked to this reader.', customer));
    end if;
    return null;
end $$;

-- {reader_id, customer_id, linked, reason} gives {"changed": …}.
create function readerdesk.record_link(request jsonb) returns jsonb
language plpgsql security definer set search_path = pg_catalog, pg_temp set row_security = off set lock_timeout = '2s' as $$
begin
    perform readerdesk.require_role('engineer');
    return jsonb_build_object('changed', readerdesk.write_link(
        readerdesk.site_reader(request ->> 'reader_id') ->> 'id', request ->> 'customer_id',
        (request ->> 'linked')::boolean, request ->> 'reason') is not null);
end $$;
