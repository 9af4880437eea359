-- The one way to change access: apply_repairs, at the end. The roles can call none of the functions before it.

-- What nobody may write, because later reads and runs could not make sense of it.
create function readerdesk.require_well_formed(change jsonb, stored jsonb, before jsonb, after jsonb) returns void
language plpgsql set search_path = pg_catalog, pg_temp as $$
begin
    perform readerdesk.require(change ->> 'reason_code' ~ '^[a-z][a-z_]{2,63}$'
                               and coalesce(change ->> 'cause', '') ~ '^[a-z_]{0,64}$',
                               'A change needs a reason code, and its cause must be a code too.');
    perform readerdesk.require(after ->> 'status' is not null, 'A change needs the state that it leaves.');
    perform readerdesk.require(before is not null and stored -> 'stripe_id' = change -> 'subscription'
                               or change ->> 'subscription' ~ E'^\\w{1,255}$', 'A new row needs a Stripe subscription''s id.');
    perform readerdesk.require(coalesce(jsonb_typeof(change -> 'object'), 'null') in ('object', 'null')
                               and octet_length(change::text) < 1048576, 'Stripe''s subscription must be an object.');
    perform readerdesk.require(
        not exists (select from unnest(array['current_period_start', 'current_period_end', 'canceled_at']) field
                     where after -> field is distinct from before -> field
                       and (after ->> field)::timestamptz not between 'epoch' and '9999-01-01')
        and coalesce((change ->> 'read_at')::timestamptz >= 'epoch', true), 'A time is out of range.');
    -- An unlink also frees a row that has ended already, and a flag looks the same once it is paid for.
    perform readerdesk.require(change ->> 'reason_code' in ('link_withdrawn', 'courtesy_replaced')
                               or coalesce(before <> after, after ->> 'status' <> 'canceled')
                               or stored -> 'stripe_id' <> change -> 'subscription' or stored ->> 'grants' is not null,
                               'The change changes nothing.');
end $$;

-- An unlink ends only what we made ourselves, for a reader who has had a link withdrawn.
create function readerdesk.require_unlink_ending(reader text, subscription text, after jsonb) returns void
language plpgsql set search_path = pg_catalog, pg_temp as $$
begin
    perform readerdesk.require_role('engineer');
    perform readerdesk.require(
        after ->> 'status' = 'canceled'
        and exists (select from readerdesk.entitlement_changes
                     where subscription_id = subscription and reader_id = reader and before is null)
        and exists (select customer_id from readerdesk.link_entries where reader_id = reader and not linked
                    except select customer_id from readerdesk.links where reader_id = reader),
        format('%s is no row that Readerdesk made under a link that has been withdrawn.', subscription));
end $$;

-- Support gives back what an unlink ended only once an engineer has linked a customer to the reader again.
create function readerdesk.require_link_to_undo_unlink(reader text, subscription text) returns void
language plpgsql set search_path = pg_catalog, pg_temp as $$
begin
    if exists (select from readerdesk.freed_subscriptions where subscription_id = subscription and reader_id = reader)
       and not exists (select from readerdesk.actions
                        where kind = 'link' and reader_id = reader
                          and at > (select max(at) from readerdesk.entitlement_changes
                                     where subscription_id = subscription)) then
        perform readerdesk.require_role('engineer', 'An unlink ended this subscription.');
    end if;
end $$;

-- Refuses what only an engineer may do, and what an exemption forbids.
create function readerdesk.require_permission(subscription text, kind text, before jsonb, after jsonb,
                                              closes_courtesy boolean) returns void
language plpgsql set search_path = pg_catalog, pg_temp as $$
declare
    old_end timestamptz := before ->> 'current_period_end';
    new_end timestamptz := after ->> 'current_period_end';
begin
    if kind = 'revoke' then
        if not closes_courtesy then
            perform readerdesk.require_role('engineer', 'The change takes access away.');
        end if;
        perform readerdesk.take_turns(subscription);
        if exists (select from readerdesk.exemptions where subscription_id = subscription) then
            perform readerdesk.refuse('exempt', format('An engineer has exempted %s.', subscription));
        end if;
    -- An idle row can keep the site from storing a paid one.
    elsif coalesce(before ->> 'status', 'canceled') = 'canceled' and not readerdesk.gives_access(after) then
        perform readerdesk.require_role('engineer', 'The row that it makes or revives gives no access.');
    -- Stripe's longest billing period is three years.
    elsif (kind = 'grant' or new_end is distinct from old_end)
          and coalesce(new_end, case when readerdesk.stores('period_end') then timestamptz 'infinity' end) > now() + interval '3 years 1 month' then
        perform readerdesk.require_role('engineer', 'The period has no end, or one further off than Stripe allows.');
    end if;
end $$;

-- Writes the row by the profile's statements, and gives it as the profile's query then reads it. `promised` is whether
-- it must give access; null if it may go either way.
create function readerdesk.write_row(steps text[], given jsonb, after jsonb, promised boolean) returns jsonb
language plpgsql set search_path = pg_catalog, pg_temp as $$
declare
    step    text;
    written jsonb;
    state   jsonb;
begin
    foreach step in array steps loop
        if readerdesk.run_statement(step, given) <> 1 then
            perform readerdesk.refuse('access_not_as_promised', format(
                'The statement repair.%s did not write exactly one row, so nothing was changed.', step));
        end if;
    end loop;
    written := readerdesk.site_subscription(given ->> 'row_id', given ->> 'subscription');
    -- An insert may have written only what a row needs in order to exist.
    if steps = '{insert}' and readerdesk.state_of_row(written) <> after and readerdesk.has_statement('update') then
        return readerdesk.write_row('{update}', given || jsonb_build_object('row_id', written -> 'id'), after, promised);
    end if;
    state := readerdesk.state_of_row(written);
    if written ->> 'reader_id' is distinct from given ->> 'reader_id'
       or written ->> 'version' is not distinct from given ->> 'version'
       or readerdesk.row_grants(written) <> promised
       or (written ->> 'grants' is null and readerdesk.stores('period_end')
           and readerdesk.access_until(state) <> readerdesk.access_until(after))
       or (promised and readerdesk.stores('plan') and state ->> 'plan_id' <> after ->> 'plan_id')
       or (promised and readerdesk.has_trait('needs_plan') and state ->> 'plan_id' is null) then
        perform readerdesk.refuse('access_not_as_promised', format(
            'Once written, %s did not give this reader the access that was previewed, so nothing was changed.',
            given ->> 'subscription'));
    end if;
    return written;
end $$;

-- Locks the row that a change is about, and gives it if it is still the one that was compared. Null for a new row.
create function readerdesk.lock_row(given jsonb, change jsonb) returns jsonb
language plpgsql set search_path = pg_catalog, pg_temp as $$
declare
    subscription text := given ->> 'subscription';
    stored       jsonb;
begin
    perform readerdesk.run_statement('lock', given);
    stored := readerdesk.site_subscription(given ->> 'row_id', subscription);
    if change ->> 'version' is null and stored ->> 'status' = 'canceled' and stored ->> 'reader_id' <> given ->> 'reader_id'
       and exists (select from readerdesk.freed_subscriptions
                    where subscription_id = subscription and reader_id = stored ->> 'reader_id') then
        return stored;
    elsif stored ->> 'version' is distinct from change ->> 'version' then
        perform readerdesk.refuse('changed_meanwhile', 'The subscription has changed since it was compared.');
    elsif stored ->> 'reader_id' <> given ->> 'reader_id' then
        perform readerdesk.refuse('another_readers_subscription', 'The subscription belongs to another reader.');
    end if;
    perform readerdesk.require(stored -> 'is_gift' is distinct from 'true', 'Access that did not come from Stripe is left alone.');
    if stored is not null and stored ->> 'stripe_id' is distinct from subscription then
        perform readerdesk.require(
            readerdesk.has_trait('one_row_per_reader')
            or (stored ->> 'stripe_id' is null or readerdesk.has_trait('rows_change_hands')) and not readerdesk.row_grants(stored),
            'The row is another subscription''s, or gives access that did not come from Stripe.');
        if readerdesk.site_subscription(null, subscription) is not null then
            perform readerdesk.refuse('changed_meanwhile', 'The subscription has a row of its own by now.');
        end if;
    end if;
    return stored;
end $$;

-- One row and its ledger row. It gives the row's former plan if it canceled a row that gave no access.
create function readerdesk.write_change(reader jsonb, change jsonb, action uuid, handler_name text) returns text
language plpgsql set search_path = pg_catalog, pg_temp as $$
declare
    subscription text := change ->> 'subscription';
    after        jsonb := readerdesk.canonical_state(change -> 'after');
    -- Never ahead of this clock: a later marker would make the site drop real events.
    read_at      timestamptz := case when change ->> 'read_at' is not null
                                     then date_trunc('second', least((change ->> 'read_at')::timestamptz, now())) end;
    given        jsonb := jsonb_build_object('reader_id', reader -> 'id', 'subscription', subscription,
                                             'row_id', change -> 'row_id');
    stored       jsonb := readerdesk.lock_row(given, change);
    own          jsonb := case when stored ->> 'reader_id' = reader ->> 'id' then stored end;
    before       jsonb := readerdesk.state_of_row(own);
    promised     boolean := readerdesk.gives_access(after);
    worked_out   text := readerdesk.classify_rewrite(own, after, promised);
    code         text := change ->> 'reason_code';
    closing      boolean := code in ('courtesy_ended', 'courtesy_replaced');
    written      jsonb;
begin
    if before is null and reader -> 'can_subscribe' <> 'true' then
        perform readerdesk.refuse('not_an_account', 'The site keeps no subscriptions for this kind of reader.');
    end if;
    perform readerdesk.require_well_formed(change, stored, before, after);
    perform readerdesk.require((code = 'courtesy') = (handler_name = 'readerdesk.courtesy')
                               and (code = 'ended_by_decision') = (handler_name = 'readerdesk.end')
                               and (code not like 'courtesy_%' or closing),
                               'That reason code belongs to another kind of action.');
    if code = 'link_withdrawn' then
        perform readerdesk.require_unlink_ending(reader ->> 'id', subscription, after);
    else
        if code = 'courtesy' then
            perform readerdesk.require_fair_courtesy(reader ->> 'id', own, worked_out, after);
        elsif closing and readerdesk.courtesy_on(own) is null then
            perform readerdesk.refuse('changed_meanwhile', 'The row shows no courtesy.');
        elsif promised and worked_out <> 'revoke' then
            perform readerdesk.require_unblocked(reader ->> 'id');
        end if;
        perform readerdesk.require_permission(subscription, worked_out, before, after, closing);
        perform readerdesk.require_link_to_undo_unlink(reader ->> 'id', subscription);
    end if;

    -- A person's decision is no word of Stripe's: it gives the row no id, and a courtesy leaves the marker alone.
    if stored is not null and code in ('courtesy', 'courtesy_ended', 'ended_by_decision') then
        given := given || jsonb_build_object('subscription', stored -> 'stripe_id');
    end if;
    read_at := case when code <> 'courtesy' then read_at end;
    given := given || readerdesk.facts_of(given ->> 'subscription', nullif(change -> 'object', 'null'), after) || after
             || jsonb_build_object('marker', greatest((stored ->> 'marker')::timestamptz, read_at), 'grants', promised,
                                   'version', stored -> 'version', 'row_id', stored -> 'id');
    -- The site's own rule may heed an ending that is planned in the object, which no read-back shows yet.
    if own -> 'grants' = 'true' and code not like 'courtesy%' and (given ->> 'ends_at')::timestamptz > now() then
        perform readerdesk.require_role('engineer', 'The change sets a day on which access ends.');
    end if;
    written := readerdesk.write_row(
        case when stored is null then '{insert}' when own is null then '{move,update}' else '{update}' end::text[],
        given, after,
        -- The site's rule may go on passing over a row that is only brought up to date.
        case when promised and own -> 'grants' = 'false' and change ->> 'kind' = 'correct' then null else promised end);
    if code = 'courtesy' and (written -> 'is_gift' = 'true' or written -> 'status' <> after -> 'status') then
        perform readerdesk.refuse('no_courtesy', 'Nothing of ours could end this courtesy, so it was not given.');
    end if;
    worked_out := readerdesk.classify_rewrite(own, after, readerdesk.row_grants(written));
    insert into readerdesk.entitlement_changes (action_id, reader_id, subscription_id, kind, reason_code, cause,
                                                handler, marker, before, after, before_since, before_grants, open_until)
    values (action, reader ->> 'id', subscription, worked_out, code, nullif(change ->> 'cause', ''),
            handler_name, coalesce(written ->> 'marker', given ->> 'marker')::timestamptz, before, after,
            (own ->> 'updated_at')::timestamptz, (own ->> 'grants')::boolean,
            -- Stripe retries for three days.
            case when change ->> 'open_until' is not null
                 then least((change ->> 'open_until')::timestamptz, now() + interval '3 days') end);
    return case when worked_out = 'correct' and after ->> 'status' = 'canceled' and before ->> 'status' <> 'canceled'
                     and not closing
                then coalesce(before ->> 'plan_id', '') end;
end $$;

-- No event revives a canceled row, so support cancels an overdue one only to make room for the one that is paid.
create function readerdesk.require_replacements(reader text, plans text[]) returns void
language plpgsql set search_path = pg_catalog, pg_temp as $$
begin
    if plans <> '{}' and not plans <@ array(select coalesce(s ->> 'plan_id', '')
                                              from readerdesk.site_rows('subscriptions', 'reader_id', reader) s
                                             where readerdesk.row_grants(s)) then
        perform readerdesk.require_role('engineer', 'The change cancels a subscription, and nothing takes its place.');
    end if;
end $$;

-- A revocation that counted on another row falls if the site has ended that one since. So does a write that the site's
-- rule lets hide another row.
create function readerdesk.require_access_kept(reader text) returns void
language plpgsql set search_path = pg_catalog, pg_temp as $$
begin
    if not readerdesk.has_access(reader) then
        perform readerdesk.refuse('changed_meanwhile', 'The reader was to keep access, and would now be left with none.');
    end if;
end $$;

-- The action that a request's changes belong to: a run, an unlink, a person's decision, or a reconciliation of its own.
create function readerdesk.action_of(request jsonb, reader text, changed integer, held integer) returns uuid
language plpgsql set search_path = pg_catalog, pg_temp as $$
declare
    action uuid := request ->> 'run_id';
begin
    if request ->> 'unlink' is not null then
        perform readerdesk.require(action is null, 'A run withdraws no link.');
        action := readerdesk.withdraw_link(reader, request ->> 'unlink', request ->> 'reason');
        if action is null and changed > 0 then
            action := readerdesk.write_action('unlink', reader, request ->> 'unlink', request ->> 'reason', 'recorded');
        end if;
    elsif request ->> 'decision' is not null then
        perform readerdesk.require(request ->> 'decision' in ('courtesy', 'end_courtesy', 'end') and action is null
                                   and changed = 1, 'A decision is a courtesy or an ending, of one row.');
        action := readerdesk.write_action(request ->> 'decision', reader, request #>> '{changes,0,subscription}',
                                          request ->> 'reason', 'applied');
    elsif action is null then
        action := readerdesk.write_action('reconcile', reader, null, request ->> 'reason',
                                          case when held > 0 then 'held' when changed > 0 then 'applied' else 'agreed' end,
                                          format('%s changed, %s held.', changed, held));
    else
        -- The share lock keeps the lease from passing to another run before this commits.
        perform from readerdesk.lease where run_id = action and expires_at > clock_timestamp() for share;
        if not found then
            perform readerdesk.refuse('lease_lost', 'This run no longer holds the lease, so it may not write.');
        end if;
    end if;
    return action;
end $$;

-- {reader_id, reason, run_id, unlink, decision, keeps_access, checked, held: […],
--  changes: [{subscription, row_id, version, after, object, kind, reason_code, cause, read_at, open_until}]}
-- gives {"action_id": …}.
-- `version` is the row's when it was compared, or null if the reader had none. `unlink` names a Stripe customer whose
-- link is withdrawn first. The changes are written in their order: all of them, or nothing.
create function readerdesk.apply_repairs(request jsonb) returns jsonb
language plpgsql security definer
set search_path = pg_catalog, pg_temp set row_security = off set lock_timeout = '2s' set timezone = 'UTC'
set datestyle = 'ISO' as $$
declare
    handler  text := case when request ->> 'unlink' is not null then 'unlink'
                          when request ->> 'run_id' is not null then 'run'
                          else coalesce(request ->> 'decision', 'reconcile') end;
    changes  jsonb := coalesce(request -> 'changes', '[]');
    holds    jsonb := coalesce(request -> 'held', '[]');
    checked  text := coalesce(request ->> 'checked', '0');
    vacated  text[] := '{}';
    reader   jsonb;
    had      boolean;
    action   uuid;
    change   jsonb;
begin
    perform readerdesk.require_role(case when handler in ('reconcile', 'courtesy', 'end_courtesy') then 'support'
                                         else 'engineer' end);
    perform readerdesk.require(jsonb_typeof(changes) = 'array' and checked ~ E'^\\d{1,9}$',
                               'The changes must be a list, and what was checked a count.');
    perform readerdesk.require_holds(holds);
    reader := readerdesk.site_reader(request ->> 'reader_id');
    perform readerdesk.take_turns('reader ' || (reader ->> 'id'));
    had := changes <> '[]' and handler <> 'unlink' and readerdesk.has_access(reader ->> 'id');
    action := readerdesk.action_of(request, reader ->> 'id', jsonb_array_length(changes), jsonb_array_length(holds));

    for change in select jsonb_array_elements(changes) loop
        -- Its row may have left the reader with the customer, and is recorded already.
        continue when handler = 'unlink' and exists (select from readerdesk.entitlement_changes
                                                      where action_id = action and subscription_id = change ->> 'subscription');
        vacated := array_append(vacated, readerdesk.write_change(reader, change, action, 'readerdesk.' || handler));
    end loop;
    perform readerdesk.run_deferred_triggers();
    perform readerdesk.require_replacements(reader ->> 'id', array_remove(vacated, null));
    if request -> 'keeps_access' = 'true'
       or had and not exists (select from readerdesk.entitlement_changes
                               where reader_id = reader ->> 'id' and action_id = action and kind = 'revoke') then
        perform readerdesk.require_access_kept(reader ->> 'id');
    end if;
    -- The others compare nothing with Stripe.
    if handler in ('reconcile', 'run', 'end') then
        insert into readerdesk.reconciliation_touches (action_id, reader_id, scheduled, checked, changed, held, reason,
                                                       settles_holds)
        values (action, reader ->> 'id', handler = 'run', checked::integer, jsonb_array_length(changes), holds,
                request ->> 'reason', pg_has_role(session_user, readerdesk.role_name('engineer'), 'member'));
    end if;
    return jsonb_build_object('action_id', action);
exception when unique_violation then
    -- The site made the row, or another on the same plan, since the comparison.
    perform readerdesk.refuse('changed_meanwhile', 'The reader''s subscriptions have changed since they were compared.');
end $$;

-- Changes that a late delivery could undo, until one has been looked at after its last retry.
create view readerdesk.open_repairs as
select reader_id, subscription_id, max(open_until) as open_until
  from readerdesk.entitlement_changes c
 where open_until > coalesce((select max(started_at) from readerdesk.reconciliation_runs where complete), '-infinity')
   and not exists (select from readerdesk.reconciliation_touches t where t.reader_id = c.reader_id and t.at > c.open_until)
 group by reader_id, subscription_id;
