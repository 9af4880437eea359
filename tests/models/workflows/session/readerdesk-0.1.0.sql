-- What Readerdesk 0.1.0 (commit 083d7e0) left in a sandbox database of made-up readers, after setup with
-- until_period_end, a repair by support, a link, an exemption, a run with holds, an acknowledgement, a resolve and an
-- audit. From `pg_dump --inserts --no-owner`, less its headings and the rows of the event log and the outbox.


SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE SCHEMA readerdesk;

CREATE FUNCTION readerdesk.apply_repairs(request jsonb) RETURNS jsonb
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET row_security TO 'off'
    SET lock_timeout TO '2s'
    SET "TimeZone" TO 'UTC'
    AS $$
declare
    reader  uuid := request ->> 'reader_id';
    run     uuid := request ->> 'run_id';
    changes jsonb := coalesce(request -> 'changes', '[]');
    holds   jsonb := coalesce(request -> 'held', '[]');
    action  uuid := run;
    change  jsonb;
begin
    perform readerdesk.require_role(case when run is null then 'support' else 'engineer' end);
    if not exists (select from public.customers where id = reader) then
        perform readerdesk.refuse('no_such_reader', 'Billing has no such reader.');
    end if;
    if run is null then
        insert into readerdesk.actions (kind, reader_id, reason) values ('reconcile', reader, request ->> 'reason')
        returning id into action;
        insert into readerdesk.action_results (action_id, result, message)
        values (action, case when holds <> '[]' then 'held' when changes <> '[]' then 'applied' else 'agreed' end,
                format('%s changed, %s held.', jsonb_array_length(changes), jsonb_array_length(holds)));
    else
        -- The share lock keeps the lease from passing to another run before this commits.
        perform from readerdesk.lease where run_id = run and expires_at > clock_timestamp() for share;
        if not found then
            perform readerdesk.refuse('lease_lost', 'This run no longer holds the lease, so it may not write.');
        end if;
    end if;

    for change in select jsonb_array_elements(changes) loop
        perform readerdesk.write_change(reader, change, action,
                                        case when run is null then 'readerdesk.reconcile' else 'readerdesk.run' end);
    end loop;
    insert into readerdesk.reconciliation_touches (action_id, reader_id, scheduled, checked, changed, held, reason)
    values (action, reader, run is not null, coalesce((request ->> 'checked')::integer, 0),
            jsonb_array_length(changes), holds, request ->> 'reason');
    return jsonb_build_object('action_id', action);
exception when unique_violation then
    -- Billing made the row, or another on the same plan, since the comparison.
    perform readerdesk.refuse('changed_meanwhile', 'The reader''s subscriptions have changed since they were compared.');
end $$;

CREATE FUNCTION readerdesk.begin_run(request jsonb) RETURNS jsonb
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
declare
    run uuid := gen_random_uuid();
begin
    perform readerdesk.require_role('engineer');
    insert into readerdesk.lease as held (run_id, expires_at)
    values (run, clock_timestamp() + least((request ->> 'lease_seconds')::integer, 300) * interval '1 second')
        on conflict (only_row) do update set run_id = excluded.run_id, expires_at = excluded.expires_at
     where held.expires_at <= clock_timestamp();
    if not found then
        perform readerdesk.refuse('run_in_progress', 'Another run is at work.');
    end if;
    insert into readerdesk.actions (id, kind, subject, reason, details)
    values (run, 'run', request ->> 'scope', request ->> 'reason', coalesce(request -> 'details', '{}'));
    return jsonb_build_object('run_id', run);
end $$;

CREATE FUNCTION readerdesk.classify_change(before jsonb, after jsonb) RETURNS text
    LANGUAGE plpgsql STABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
declare
    rule    readerdesk.settings;
    old_end timestamptz := before ->> 'current_period_end';
    new_end timestamptz := after ->> 'current_period_end';
begin
    select * into strict rule from readerdesk.settings;
    if before is null then
        return 'grant';
    elsif before ->> 'status' <> all(rule.statuses) then
        return case when after ->> 'status' = any(rule.statuses) then 'grant' else 'correct' end;
    elsif after ->> 'status' <> all(rule.statuses)
       or (rule.until_period_end and coalesce(new_end, 'infinity') < coalesce(old_end, 'infinity'))
       or readerdesk.loses_entitlements((before ->> 'plan_id')::uuid, (after ->> 'plan_id')::uuid) then
        return 'revoke';
    end if;
    return case when new_end > old_end then 'extend' else 'correct' end;
end $$;

CREATE FUNCTION readerdesk.finish_run(request jsonb) RETURNS jsonb
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
declare
    run        uuid := request ->> 'run_id';
    whole      boolean := request ->> 'complete';
    held_now   jsonb := coalesce(request -> 'held', '[]');
    left_alone jsonb := coalesce(request -> 'skipped', '[]');
    began      timestamptz := clock_timestamp();
begin
    perform readerdesk.require_role('engineer');
    insert into readerdesk.reconciliation_runs (action_id, scope, started_at, complete, checked, held, skipped, requests)
    select id, subject, at, whole, (request ->> 'checked')::integer, jsonb_array_length(held_now),
           jsonb_array_length(left_alone), (request ->> 'requests')::integer
      from readerdesk.actions where id = run and kind = 'run' and actor = session_user;
    if not found then
        perform readerdesk.refuse('bad_request', 'This login began no such run.');
    end if;
    insert into readerdesk.action_results (action_id, result, message)
    values (run, request ->> 'result', request ->> 'message');

    delete from readerdesk.lease where run_id = run;
    if found and whole then
        -- What was mended and is held again is a new hold, to be acknowledged anew.
        delete from readerdesk.holds h
         where not exists (select from readerdesk.open_holds o where o.subscription_id = h.subscription_id);
        insert into readerdesk.holds (subscription_id, reader_id, customer_id, reason_code, message, cause, change)
        select distinct on (subscription) subscription, reader_id, customer, reason_code, message, cause, change
          from jsonb_to_recordset(held_now) as h (subscription text, reader_id text, customer text, reason_code text,
                                                  message text, cause text, change text)
         order by subscription, reason_code
            on conflict (subscription_id) do update
           set (reader_id, customer_id, reason_code, message, cause, change, seen_at) =
               (excluded.reader_id, excluded.customer_id, excluded.reason_code, excluded.message,
                coalesce(excluded.cause, holds.cause), excluded.change, excluded.seen_at);
        delete from readerdesk.holds
         where seen_at < began and subscription_id not in (select jsonb_array_elements_text(left_alone));
    end if;
    return '{}';
end $$;

CREATE FUNCTION readerdesk.index_events(batch jsonb) RETURNS jsonb
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
declare
    added   bigint;
    covered record;
begin
    perform readerdesk.require_role('support');
    if not exists (select from readerdesk.settings
                    where endpoint_id = batch ->> 'endpoint_id' and to_jsonb(livemode) = batch -> 'livemode') then
        raise exception 'These events are not from the Stripe account and mode that setup pinned.'
            using errcode = 'RD001', detail = 'wrong_account';
    end if;
    -- Two audits at once take turns. Reading goes on.
    lock table readerdesk.event_coverage in share row exclusive mode;

    insert into readerdesk.stripe_events (event_id, type, created, customer_id, subscription_id, named_reader_id, pending)
    select id, type, to_timestamp(created), nullif(customer, ''), nullif(subscription, ''), nullif(reader, ''), pending
      from jsonb_to_recordset(batch -> 'events')
           as e (id text, type text, created bigint, customer text, subscription text, reader text, pending boolean)
        on conflict (event_id) do nothing;
    get diagnostics added = row_count;

    for covered in
        select to_timestamp(since) as since, least(to_timestamp(until), now()) as until
          from jsonb_to_recordset(batch -> 'ranges') as r (since bigint, until bigint)
    loop
        continue when covered.until <= covered.since;
        with touching as (
            delete from readerdesk.event_coverage
             where covered_from <= covered.until and covered_until >= covered.since
            returning covered_from, covered_until)
        insert into readerdesk.event_coverage
        select least(covered.since, min(covered_from)), greatest(covered.until, max(covered_until)) from touching;
    end loop;
    return jsonb_build_object('added', added);
end $$;

CREATE FUNCTION readerdesk.loses_entitlements(old_plan uuid, new_plan uuid) RETURNS boolean
    LANGUAGE plpgsql STABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $_$
declare
    had  jsonb := (select entitlements from public.plans where id = old_plan);
    gets jsonb := (select entitlements from public.plans where id = new_plan);
begin
    return not jsonb_path_query_array(gets, 'strict $.features[*]', silent => true) @>
               jsonb_path_query_array(had, 'strict $.features[*] ? (@.type() == "string")', silent => true)
        or exists (select from jsonb_path_query(had, 'strict $.limits.keyvalue() ? (@.value.type() == "number")',
                                                silent => true) old,
                               lateral (select gets -> 'limits' -> (old ->> 'key') as value) new
                    where case jsonb_typeof(new.value) when 'number' then new.value else '0' end < old -> 'value');
end $_$;

CREATE FUNCTION readerdesk.record_actions(request jsonb) RETURNS jsonb
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
declare
    entry    jsonb;
    recorded uuid;
    ids      jsonb := '[]';
begin
    perform readerdesk.require_role('engineer');
    for entry in select jsonb_array_elements(request -> 'actions') loop
        if coalesce(entry ->> 'kind', '') not in ('resend', 'resolve', 'acknowledge', 'exempt') then
            perform readerdesk.refuse('bad_request', 'That kind of action is not recorded this way.');
        end if;
        -- Of two resends at once, the later must see the earlier, so that Stripe is asked once.
        if entry ->> 'kind' = 'resend' then
            perform pg_advisory_xact_lock(hashtext('readerdesk'), hashtext(entry ->> 'subject'));
        end if;
        insert into readerdesk.actions (kind, reader_id, subject, reason, details)
        values (entry ->> 'kind', nullif(entry ->> 'reader_id', ''), entry ->> 'subject', entry ->> 'reason',
                coalesce(entry -> 'details', '{}'))
        returning id into recorded;
        if entry ->> 'result' <> '' then
            insert into readerdesk.action_results (action_id, result, message)
            values (recorded, entry ->> 'result', entry ->> 'message');
        end if;
        ids := ids || to_jsonb(recorded);
    end loop;
    return jsonb_build_object('ids', ids);
end $$;

CREATE FUNCTION readerdesk.record_link(request jsonb) RETURNS jsonb
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET row_security TO 'off'
    AS $$
declare
    reader     uuid := request ->> 'reader_id';
    customer   text := request ->> 'customer_id';
    linking    boolean := request ->> 'linked';
    in_ledger  uuid;
    in_billing uuid;
    recorded   uuid;
begin
    perform readerdesk.require_role('engineer');
    perform pg_advisory_xact_lock(hashtext('readerdesk'), hashtext(customer));
    if not exists (select from public.customers where id = reader) then
        perform readerdesk.refuse('no_such_reader', 'Billing has no such reader.');
    end if;
    select reader_id into in_ledger from readerdesk.links where customer_id = customer;
    select id into in_billing from public.customers where processor_customer_id = customer;
    if in_ledger <> reader or (linking and in_billing <> reader) then
        perform readerdesk.refuse('another_readers_customer', format('%s belongs to another reader.', customer));
    end if;
    if linking = (in_ledger is not null) or (linking and in_billing is not null) then
        return jsonb_build_object('changed', false);
    end if;

    insert into readerdesk.actions (kind, reader_id, subject, reason)
    values (case when linking then 'link' else 'unlink' end, reader, customer, request ->> 'reason')
    returning id into recorded;
    insert into readerdesk.link_entries (action_id, customer_id, reader_id, linked)
    values (recorded, customer, reader, linking);
    insert into readerdesk.action_results (action_id, result) values (recorded, 'recorded');
    return jsonb_build_object('changed', true);
end $$;

CREATE FUNCTION readerdesk.record_result(request jsonb) RETURNS jsonb
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
begin
    perform readerdesk.require_role('engineer');
    insert into readerdesk.action_results (action_id, result, message)
    select id, request ->> 'result', request ->> 'message'
      from readerdesk.actions
     where id = (request ->> 'action_id')::uuid and actor = session_user
    on conflict do nothing;
    return jsonb_build_object('recorded', found);
end $$;

CREATE FUNCTION readerdesk.refuse(code text, message text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
begin
    raise exception '%', message using errcode = 'RD001', detail = code;
end $$;

CREATE FUNCTION readerdesk.refuse_rewrite() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
begin
    raise exception 'readerdesk.% is append-only', tg_table_name;
end $$;

CREATE FUNCTION readerdesk.renew_lease(request jsonb) RETURNS jsonb
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
begin
    perform readerdesk.require_role('engineer');
    update readerdesk.lease
       set expires_at = clock_timestamp() + least((request ->> 'lease_seconds')::integer, 300) * interval '1 second'
     where run_id = (request ->> 'run_id')::uuid;
    if not found then
        perform readerdesk.refuse('lease_lost', 'This run fell silent for so long that another has taken over.');
    end if;
    return '{}';
end $$;

CREATE FUNCTION readerdesk.require_role(needed text) RETURNS void
    LANGUAGE plpgsql STABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
begin
    if not pg_has_role(session_user, 'readerdesk_' || needed, 'member') then
        raise exception 'The login % does not hold the role readerdesk_%.', session_user, needed
            using errcode = 'RD001', detail = 'needs_' || needed;
    end if;
end $$;

CREATE FUNCTION readerdesk.state_of(subscription jsonb) RETURNS jsonb
    LANGUAGE sql IMMUTABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
    select jsonb_object_agg(field, subscription -> field)
      from unnest(array['status', 'plan_id', 'current_period_start', 'current_period_end', 'cancel_at_period_end',
                        'canceled_at']) field
$$;

CREATE FUNCTION readerdesk.write_change(reader uuid, change jsonb, action uuid, handler_name text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
declare
    stored      record;
    wanted      record;
    before      jsonb;
    worked_out  text;
    -- Never ahead of this clock: a later marker would make billing drop real events.
    read_at     timestamptz := case when change ->> 'read_at' is not null
                                    then date_trunc('second', least((change ->> 'read_at')::timestamptz, now())) end;
    this_moment timestamp := clock_timestamp() at time zone 'UTC';
begin
    select * into wanted from jsonb_to_record(change -> 'after') as given(
        status text, plan_id uuid, current_period_start timestamptz, current_period_end timestamptz,
        cancel_at_period_end boolean, canceled_at timestamptz);
    select s.*, s.xmin::text as row_version into stored
      from public.subscriptions s
     where s.processor_subscription_id = change ->> 'subscription'
       for no key update;
    if found then
        before := readerdesk.state_of(to_jsonb(stored));
    end if;
    if stored.row_version is distinct from change ->> 'version' then
        perform readerdesk.refuse('changed_meanwhile', 'The subscription has changed since it was compared.');
    elsif stored.customer_id <> reader then
        perform readerdesk.refuse('another_readers_subscription', 'The subscription belongs to another reader.');
    elsif before = to_jsonb(wanted) or (before is null and wanted.status = 'canceled') then
        perform readerdesk.refuse('bad_request', 'The change changes nothing.');
    end if;

    if before is null then
        insert into public.subscriptions (account_id, customer_id, plan_id, processor_subscription_id, status,
                    current_period_start, current_period_end, cancel_at_period_end, canceled_at,
                    last_processor_event_at, created_at, updated_at)
        select c.owner_id, c.id, wanted.plan_id, change ->> 'subscription', wanted.status, wanted.current_period_start,
               wanted.current_period_end, wanted.cancel_at_period_end, wanted.canceled_at, read_at, this_moment,
               this_moment
          from public.customers c
         where c.id = reader and c.owner_type = 'Account';
        if not found then
            perform readerdesk.refuse('not_an_account', 'Billing keeps subscriptions only for accounts.');
        end if;
    else
        update public.subscriptions
           set status = wanted.status, plan_id = wanted.plan_id, current_period_start = wanted.current_period_start,
               current_period_end = wanted.current_period_end, cancel_at_period_end = wanted.cancel_at_period_end,
               canceled_at = wanted.canceled_at, updated_at = this_moment,
               last_processor_event_at = greatest(last_processor_event_at, read_at)
         where id = stored.id;
    end if;

    worked_out := readerdesk.classify_change(before, to_jsonb(wanted));
    if worked_out = 'revoke' then
        perform readerdesk.require_role('engineer');
    end if;
    insert into readerdesk.entitlement_changes (action_id, reader_id, subscription_id, kind, reason_code, cause,
                                                handler, marker, before, after)
    values (action, reader, change ->> 'subscription', worked_out, change ->> 'reason_code', change ->> 'cause',
            handler_name, greatest(stored.last_processor_event_at, read_at), before, to_jsonb(wanted));
end $$;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE public.customers (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    owner_type character varying NOT NULL,
    owner_id uuid NOT NULL,
    processor character varying NOT NULL,
    processor_customer_id character varying,
    email character varying,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    created_at timestamp(6) without time zone NOT NULL,
    updated_at timestamp(6) without time zone NOT NULL,
    CONSTRAINT customers_processor_check CHECK (((processor)::text = 'stripe'::text))
);

CREATE TABLE public.outbox_events (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    event_type character varying NOT NULL,
    source character varying NOT NULL,
    subject character varying NOT NULL,
    "time" timestamp with time zone NOT NULL,
    data jsonb NOT NULL,
    published_at timestamp with time zone,
    attempts integer DEFAULT 0 NOT NULL,
    created_at timestamp with time zone NOT NULL
);

CREATE TABLE public.plans (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name character varying NOT NULL,
    slug character varying NOT NULL,
    processor_product_id character varying,
    processor_price_id character varying,
    amount_cents integer NOT NULL,
    currency character varying(3) NOT NULL,
    "interval" character varying NOT NULL,
    trial_days integer DEFAULT 0 NOT NULL,
    active boolean DEFAULT true NOT NULL,
    entitlements jsonb DEFAULT '{}'::jsonb NOT NULL,
    created_at timestamp(6) without time zone NOT NULL,
    updated_at timestamp(6) without time zone NOT NULL,
    CONSTRAINT plans_amount_cents_check CHECK ((amount_cents >= 0)),
    CONSTRAINT plans_interval_check CHECK ((("interval")::text = ANY ((ARRAY['one_time'::character varying, 'month'::character varying, 'year'::character varying])::text[])))
);

CREATE TABLE public.processor_webhooks (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    processor character varying NOT NULL,
    stripe_event_id character varying NOT NULL,
    type character varying NOT NULL,
    payload jsonb DEFAULT '{}'::jsonb NOT NULL,
    processed_at timestamp with time zone,
    error text,
    created_at timestamp(6) without time zone NOT NULL,
    updated_at timestamp(6) without time zone NOT NULL,
    CONSTRAINT processor_webhooks_processor_check CHECK (((processor)::text = 'stripe'::text))
);

CREATE TABLE public.subscriptions (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    account_id uuid NOT NULL,
    customer_id uuid NOT NULL,
    plan_id uuid NOT NULL,
    processor_subscription_id character varying NOT NULL,
    status character varying NOT NULL,
    current_period_start timestamp with time zone,
    current_period_end timestamp with time zone,
    cancel_at_period_end boolean DEFAULT false NOT NULL,
    canceled_at timestamp with time zone,
    last_processor_event_at timestamp with time zone,
    created_at timestamp(6) without time zone NOT NULL,
    updated_at timestamp(6) without time zone NOT NULL,
    CONSTRAINT subscriptions_status_check CHECK (((status)::text = ANY ((ARRAY['trialing'::character varying, 'active'::character varying, 'past_due'::character varying, 'unpaid'::character varying, 'canceled'::character varying])::text[])))
);

CREATE TABLE readerdesk.action_results (
    action_id uuid NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    result text NOT NULL,
    message text
);

CREATE TABLE readerdesk.actions (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    kind text NOT NULL,
    reader_id text,
    subject text,
    actor text DEFAULT SESSION_USER NOT NULL,
    reason text NOT NULL,
    details jsonb DEFAULT '{}'::jsonb NOT NULL,
    CONSTRAINT actions_reason_check CHECK (((reason ~ '\S'::text) AND (length(reason) <= 2000)))
);

CREATE VIEW readerdesk.activity AS
 SELECT a.id,
    a.at,
    a.kind,
    a.reader_id,
    a.subject,
    a.actor,
    a.reason,
    a.details,
    COALESCE(r.result, 'outcome_unknown'::text) AS result,
    r.message AS result_message
   FROM (readerdesk.actions a
     LEFT JOIN readerdesk.action_results r ON ((r.action_id = a.id)));

CREATE TABLE readerdesk.entitlement_changes (
    id bigint NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    action_id uuid NOT NULL,
    reader_id text NOT NULL,
    subscription_id text NOT NULL,
    kind text NOT NULL,
    reason_code text NOT NULL,
    cause text,
    handler text NOT NULL,
    marker timestamp with time zone,
    before jsonb,
    after jsonb NOT NULL,
    actor text DEFAULT SESSION_USER NOT NULL,
    CONSTRAINT entitlement_changes_kind_check CHECK ((kind = ANY (ARRAY['grant'::text, 'extend'::text, 'revoke'::text, 'correct'::text]))),
    CONSTRAINT entitlement_changes_reason_code_check CHECK ((reason_code ~ '^[a-z][a-z_]{2,63}$'::text))
);

ALTER TABLE readerdesk.entitlement_changes ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME readerdesk.entitlement_changes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE readerdesk.event_coverage (
    covered_from timestamp with time zone NOT NULL,
    covered_until timestamp with time zone NOT NULL,
    CONSTRAINT event_coverage_check CHECK ((covered_until > covered_from))
);

CREATE VIEW readerdesk.exemptions AS
 SELECT latest.subscription_id,
    latest.reader_id,
    latest.at,
    latest.actor,
    latest.reason,
    latest.until
   FROM ( SELECT DISTINCT ON (actions.subject) actions.subject AS subscription_id,
            actions.reader_id,
            actions.at,
            actions.actor,
            actions.reason,
            ((actions.details ->> 'until'::text))::timestamp with time zone AS until
           FROM readerdesk.actions
          WHERE (actions.kind = 'exempt'::text)
          ORDER BY actions.subject, actions.at DESC) latest
  WHERE (latest.until > now());

CREATE TABLE readerdesk.holds (
    subscription_id text NOT NULL,
    reader_id text,
    customer_id text,
    reason_code text NOT NULL,
    message text NOT NULL,
    cause text,
    change text,
    since timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    seen_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);

CREATE TABLE readerdesk.lease (
    only_row boolean DEFAULT true NOT NULL,
    run_id uuid NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    CONSTRAINT lease_only_row_check CHECK (only_row)
);

CREATE TABLE readerdesk.link_entries (
    id bigint NOT NULL,
    action_id uuid NOT NULL,
    customer_id text NOT NULL,
    reader_id text NOT NULL,
    linked boolean NOT NULL
);

ALTER TABLE readerdesk.link_entries ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME readerdesk.link_entries_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE VIEW readerdesk.links AS
 SELECT e.customer_id,
    e.reader_id
   FROM readerdesk.link_entries e
  WHERE (e.linked AND (NOT (EXISTS ( SELECT
           FROM readerdesk.link_entries later
          WHERE ((later.customer_id = e.customer_id) AND (later.id > e.id))))));

CREATE TABLE readerdesk.migrations (
    version integer NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL,
    applied_by text DEFAULT SESSION_USER NOT NULL
);

CREATE TABLE readerdesk.reconciliation_touches (
    id bigint NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    action_id uuid NOT NULL,
    reader_id text NOT NULL,
    scheduled boolean NOT NULL,
    checked integer NOT NULL,
    changed integer NOT NULL,
    held jsonb NOT NULL,
    actor text DEFAULT SESSION_USER NOT NULL,
    reason text NOT NULL
);

CREATE VIEW readerdesk.open_holds AS
 SELECT h.subscription_id,
    h.reader_id,
    h.customer_id,
    h.reason_code,
    h.message,
    h.cause,
    h.change,
    h.since,
    h.seen_at,
    a.at AS acknowledged_at,
    a.actor AS acknowledged_by,
    a.reason AS acknowledged_because,
    e.until AS exempt_until
   FROM ((readerdesk.holds h
     LEFT JOIN readerdesk.exemptions e USING (subscription_id))
     LEFT JOIN LATERAL ( SELECT actions.at,
            actions.actor,
            actions.reason
           FROM readerdesk.actions
          WHERE ((actions.subject = h.subscription_id) AND (actions.kind = 'acknowledge'::text) AND (actions.at >= h.since) AND ((actions.details ->> 'reason_code'::text) = h.reason_code))
          ORDER BY actions.at DESC
         LIMIT 1) a ON (true))
  WHERE (NOT (EXISTS ( SELECT
           FROM readerdesk.reconciliation_touches t
          WHERE ((t.reader_id = h.reader_id) AND (t.at > h.seen_at) AND (NOT (t.held @> jsonb_build_array(jsonb_build_object('subscription', h.subscription_id))))))));

CREATE TABLE readerdesk.reconciliation_runs (
    action_id uuid NOT NULL,
    scope text NOT NULL,
    started_at timestamp with time zone NOT NULL,
    finished_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    complete boolean NOT NULL,
    checked integer DEFAULT 0 NOT NULL,
    held integer DEFAULT 0 NOT NULL,
    skipped integer DEFAULT 0 NOT NULL,
    requests integer DEFAULT 0 NOT NULL,
    CONSTRAINT reconciliation_runs_scope_check CHECK ((scope = ANY (ARRAY['recent'::text, 'all'::text])))
);

ALTER TABLE readerdesk.reconciliation_touches ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME readerdesk.reconciliation_touches_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE readerdesk.settings (
    only_row boolean DEFAULT true NOT NULL,
    endpoint_id text NOT NULL,
    livemode boolean NOT NULL,
    statuses text[] NOT NULL,
    until_period_end boolean NOT NULL,
    grace_minutes integer NOT NULL,
    CONSTRAINT settings_grace_minutes_check CHECK ((grace_minutes >= 0)),
    CONSTRAINT settings_only_row_check CHECK (only_row)
);

CREATE TABLE readerdesk.stripe_events (
    event_id text NOT NULL,
    type text NOT NULL,
    created timestamp with time zone NOT NULL,
    customer_id text,
    subscription_id text,
    named_reader_id text,
    pending boolean DEFAULT false NOT NULL
);

INSERT INTO public.customers VALUES
	('eed5ace4-5121-4cda-a530-d372b96b2e81', 'Account', 'a6afc12b-3a4f-4344-a70a-905280fec5de', 'stripe', 'cus_373e47a5230347059be19080', 'lapsed@example.test', '{}', '2024-07-12 14:46:51', '2024-07-12 14:46:51'),
	('ab52d4a5-d44f-4cf3-b2ff-d5710331de7b', 'Account', '09e733a5-2f76-4235-9f86-77f2544278b3', 'stripe', 'cus_a9cff53dc66f4a6f8b7509cf', 'linked@example.test', '{}', '2024-07-12 14:46:51', '2024-07-12 14:46:51'),
	('bc9bb92f-5214-4f1a-8a1b-903b8e350a56', 'Account', '28fdbc90-1cba-421b-9a70-513ac173fa45', 'stripe', 'cus_ae17c5f96fd24723ad8cd991', 'free@example.test', '{}', '2024-07-12 14:46:51', '2024-07-12 14:46:51'),
	('891d19f5-ae80-4f5d-baae-94f5812201cf', 'Account', '7395909c-b6b0-48ab-87bd-d6bc6e9c7bcc', 'stripe', 'cus_97ef2b8dd81949858cc406c8', 'gone@example.test', '{}', '2024-07-12 14:46:51', '2024-07-12 14:46:51'),
	('4e06926a-72ff-4403-ae2e-702c0899a0f3', 'Account', 'db3a5b59-f4aa-44dd-a5a7-7416aa1e4b91', 'stripe', 'cus_f4b1dfda049340049b40b1cf', 'gift@example.test', '{}', '2024-07-12 14:46:51', '2024-07-12 14:46:51');

INSERT INTO public.plans VALUES
	('79a3d41e-9efd-4a87-953c-0b20a52c9343', 'Price_Digital', 'price_digital', NULL, 'price_digital', 900, 'USD', 'month', 0, true, '{}', '1970-01-01 00:00:00', '1970-01-01 00:00:00'),
	('af3ce46a-f9df-4ce8-ad4a-65677f2155c5', 'Price_Premium', 'price_premium', NULL, 'price_premium', 900, 'USD', 'month', 0, true, '{}', '1970-01-01 00:00:00', '1970-01-01 00:00:00');

INSERT INTO public.subscriptions VALUES
	('a30b0c58-755d-4929-b0bd-73092ed8bd04', '28fdbc90-1cba-421b-9a70-513ac173fa45', 'bc9bb92f-5214-4f1a-8a1b-903b8e350a56', '79a3d41e-9efd-4a87-953c-0b20a52c9343', 'sub_free', 'active', '2026-12-09 20:16:51+05:30', '2027-01-08 20:16:51+05:30', false, NULL, '2026-12-09 20:16:51+05:30', '2026-12-09 14:46:53', '2026-12-09 14:46:53'),
	('29663da2-fa27-443c-b940-572ca8dd7c03', 'a6afc12b-3a4f-4344-a70a-905280fec5de', 'eed5ace4-5121-4cda-a530-d372b96b2e81', '79a3d41e-9efd-4a87-953c-0b20a52c9343', 'sub_9058ee1fe32f4e9590ea4ed5', 'active', '2026-12-27 20:16:51+05:30', '2027-01-26 20:16:51+05:30', false, NULL, '2026-12-29 20:16:50+05:30', '2026-11-27 14:46:53', '2026-12-29 14:46:51.46183'),
	('fc75b0b5-82d9-4cc2-bb87-30e75179a12c', '09e733a5-2f76-4235-9f86-77f2544278b3', 'ab52d4a5-d44f-4cf3-b2ff-d5710331de7b', '79a3d41e-9efd-4a87-953c-0b20a52c9343', 'sub_linked', 'active', '2026-12-24 20:16:51+05:30', '2027-01-23 20:16:51+05:30', false, NULL, '2026-12-29 20:16:50+05:30', '2026-12-29 14:46:51.874926', '2026-12-29 14:46:51.874926'),
	('93014483-8e93-4deb-a2ab-58635ac5d87b', '7395909c-b6b0-48ab-87bd-d6bc6e9c7bcc', '891d19f5-ae80-4f5d-baae-94f5812201cf', '79a3d41e-9efd-4a87-953c-0b20a52c9343', 'sub_gone', 'canceled', '2026-12-09 20:16:51+05:30', '2027-01-08 20:16:51+05:30', false, '2026-12-27 20:16:51+05:30', '2026-12-29 20:16:51+05:30', '2026-12-09 14:46:53', '2026-12-29 14:46:52.114492');

INSERT INTO readerdesk.action_results VALUES
	('bb8d902f-8169-44d0-85fc-454043e0c726', '2026-12-29 20:16:51.461089+05:30', 'applied', '1 changed, 0 held.'),
	('d2dd137c-6aac-44c7-9269-3fce91d03982', '2026-12-29 20:16:51.739579+05:30', 'recorded', NULL),
	('ea426cea-5cef-4522-9f15-c1e5262a692c', '2026-12-29 20:16:51.869842+05:30', 'applied', '1 changed, 0 held.'),
	('1136bcee-be3d-46f8-a4fc-06cd7616e794', '2026-12-29 20:16:51.984297+05:30', 'recorded', ''),
	('6e692fd6-657d-4158-b852-998bde39e7d5', '2026-12-29 20:16:52.123732+05:30', 'held', '5 checked, 1 changed, 2 held.'),
	('ca82369e-af34-4b6a-8593-95b7c57edc5d', '2026-12-29 20:16:52.230871+05:30', 'recorded', ''),
	('cf60f47b-656e-4127-8415-d5a8870aec2e', '2026-12-29 20:16:52.369814+05:30', 'recorded', '');

INSERT INTO readerdesk.actions VALUES
	('bb8d902f-8169-44d0-85fc-454043e0c726', '2026-12-29 20:16:51.460369+05:30', 'reconcile', 'eed5ace4-5121-4cda-a530-d372b96b2e81', NULL, 'paper_support', 'ticket 4821', '{}'),
	('d2dd137c-6aac-44c7-9269-3fce91d03982', '2026-12-29 20:16:51.73862+05:30', 'link', 'ab52d4a5-d44f-4cf3-b2ff-d5710331de7b', 'cus_second', 'paper_engineer', 'ticket 4821', '{}'),
	('ea426cea-5cef-4522-9f15-c1e5262a692c', '2026-12-29 20:16:51.869427+05:30', 'reconcile', 'ab52d4a5-d44f-4cf3-b2ff-d5710331de7b', NULL, 'paper_engineer', 'ticket 4821', '{}'),
	('1136bcee-be3d-46f8-a4fc-06cd7616e794', '2026-12-29 20:16:51.983999+05:30', 'exempt', 'bc9bb92f-5214-4f1a-8a1b-903b8e350a56', 'sub_free', 'paper_engineer', 'ticket 4821', '{"ended": false, "until": "2099-01-02T04:59:59Z"}'),
	('6e692fd6-657d-4158-b852-998bde39e7d5', '2026-12-29 20:16:52.07009+05:30', 'run', NULL, 'all', 'paper_engineer', 'ticket 4821', '{"max_changes": 500, "max_revocations": 25}'),
	('ca82369e-af34-4b6a-8593-95b7c57edc5d', '2026-12-29 20:16:52.230476+05:30', 'acknowledge', '4e06926a-72ff-4403-ae2e-702c0899a0f3', 'sub_gift', 'paper_engineer', 'ticket 4821', '{"reason_code": "unknown_plan"}'),
	('cf60f47b-656e-4127-8415-d5a8870aec2e', '2026-12-29 20:16:52.369377+05:30', 'resolve', 'eed5ace4-5121-4cda-a530-d372b96b2e81', 'evt_3d90b4ef4590416eaccb2861', 'paper_engineer', 'ticket 4821', '{"type": "customer.subscription.updated", "outcome": "failed"}');

INSERT INTO readerdesk.entitlement_changes OVERRIDING SYSTEM VALUE VALUES
	(1, '2026-12-29 20:16:51.468453+05:30', 'bb8d902f-8169-44d0-85fc-454043e0c726', 'eed5ace4-5121-4cda-a530-d372b96b2e81', 'sub_9058ee1fe32f4e9590ea4ed5', 'extend', 'renewed_at_stripe', 'event_failed', 'readerdesk.reconcile', '2026-12-29 20:16:50+05:30', '{"status": "active", "plan_id": "79a3d41e-9efd-4a87-953c-0b20a52c9343", "canceled_at": null, "current_period_end": "2026-12-27T14:46:51+00:00", "cancel_at_period_end": false, "current_period_start": "2026-11-27T14:46:51+00:00"}', '{"status": "active", "plan_id": "79a3d41e-9efd-4a87-953c-0b20a52c9343", "canceled_at": null, "current_period_end": "2027-01-26T14:46:51+00:00", "cancel_at_period_end": false, "current_period_start": "2026-12-27T14:46:51+00:00"}', 'paper_support'),
	(2, '2026-12-29 20:16:51.876838+05:30', 'ea426cea-5cef-4522-9f15-c1e5262a692c', 'ab52d4a5-d44f-4cf3-b2ff-d5710331de7b', 'sub_linked', 'grant', 'missing_in_billing', 'event_ignored', 'readerdesk.reconcile', '2026-12-29 20:16:50+05:30', NULL, '{"status": "active", "plan_id": "79a3d41e-9efd-4a87-953c-0b20a52c9343", "canceled_at": null, "current_period_end": "2027-01-23T14:46:51+00:00", "cancel_at_period_end": false, "current_period_start": "2026-12-24T14:46:51+00:00"}', 'paper_engineer'),
	(3, '2026-12-29 20:16:52.116085+05:30', '6e692fd6-657d-4158-b852-998bde39e7d5', '891d19f5-ae80-4f5d-baae-94f5812201cf', 'sub_gone', 'revoke', 'canceled_at_stripe', 'event_missing', 'readerdesk.run', '2026-12-29 20:16:51+05:30', '{"status": "active", "plan_id": "79a3d41e-9efd-4a87-953c-0b20a52c9343", "canceled_at": null, "current_period_end": "2027-01-08T14:46:51+00:00", "cancel_at_period_end": false, "current_period_start": "2026-12-09T14:46:51+00:00"}', '{"status": "canceled", "plan_id": "79a3d41e-9efd-4a87-953c-0b20a52c9343", "canceled_at": "2026-12-27T14:46:51+00:00", "current_period_end": "2027-01-08T14:46:51+00:00", "cancel_at_period_end": false, "current_period_start": "2026-12-09T14:46:51+00:00"}', 'paper_engineer');

INSERT INTO readerdesk.event_coverage VALUES
	('2026-12-22 20:16:53+05:30', '2026-12-29 20:11:51+05:30');

INSERT INTO readerdesk.holds VALUES
	('sub_free', 'bc9bb92f-5214-4f1a-8a1b-903b8e350a56', 'cus_ae17c5f96fd24723ad8cd991', 'exempt', 'An engineer has exempted sub_free until 1 Jan 2099, so nothing is taken away.', 'event_missing', 'End Price_Digital', '2026-12-29 20:16:52.125132+05:30', '2026-12-29 20:16:52.125132+05:30'),
	('sub_gift', '4e06926a-72ff-4403-ae2e-702c0899a0f3', 'cus_f4b1dfda049340049b40b1cf', 'unknown_plan', 'Billing has no plan for the price of sub_gift: price_gift.', NULL, NULL, '2026-12-29 20:16:52.125258+05:30', '2026-12-29 20:16:52.125258+05:30');

INSERT INTO readerdesk.link_entries OVERRIDING SYSTEM VALUE VALUES
	(1, 'd2dd137c-6aac-44c7-9269-3fce91d03982', 'cus_second', 'ab52d4a5-d44f-4cf3-b2ff-d5710331de7b', true);

INSERT INTO readerdesk.migrations VALUES
	(1, '2026-12-29 20:16:51.249253+05:30', 'postgres'),
	(2, '2026-12-29 20:16:51.249253+05:30', 'postgres'),
	(3, '2026-12-29 20:16:51.249253+05:30', 'postgres'),
	(4, '2026-12-29 20:16:51.249253+05:30', 'postgres'),
	(5, '2026-12-29 20:16:51.249253+05:30', 'postgres');

INSERT INTO readerdesk.reconciliation_runs VALUES
	('6e692fd6-657d-4158-b852-998bde39e7d5', 'all', '2026-12-29 20:16:52.07009+05:30', '2026-12-29 20:16:52.123088+05:30', true, 5, 2, 0, 7);

INSERT INTO readerdesk.reconciliation_touches OVERRIDING SYSTEM VALUE VALUES
	(1, '2026-12-29 20:16:51.457351+05:30', 'bb8d902f-8169-44d0-85fc-454043e0c726', 'eed5ace4-5121-4cda-a530-d372b96b2e81', false, 1, 1, '[]', 'paper_support', 'ticket 4821'),
	(2, '2026-12-29 20:16:51.86686+05:30', 'ea426cea-5cef-4522-9f15-c1e5262a692c', 'ab52d4a5-d44f-4cf3-b2ff-d5710331de7b', false, 1, 1, '[]', 'paper_engineer', 'ticket 4821'),
	(3, '2026-12-29 20:16:52.110125+05:30', '6e692fd6-657d-4158-b852-998bde39e7d5', '4e06926a-72ff-4403-ae2e-702c0899a0f3', true, 1, 0, '[{"message": "Billing has no plan for the price of sub_gift: price_gift.", "reason_code": "unknown_plan", "subscription": "sub_gift"}]', 'paper_engineer', 'ticket 4821'),
	(4, '2026-12-29 20:16:52.111721+05:30', '6e692fd6-657d-4158-b852-998bde39e7d5', 'bc9bb92f-5214-4f1a-8a1b-903b8e350a56', true, 1, 0, '[{"change": {"kind": "revoke", "after": {"status": "canceled", "plan_id": "79a3d41e-9efd-4a87-953c-0b20a52c9343", "canceled_at": "2026-12-27T14:46:51Z", "current_period_end": "2027-01-08T14:46:51Z", "cancel_at_period_end": false, "current_period_start": "2026-12-09T14:46:51Z"}, "cause": "event_missing", "before": {"status": "active", "plan_id": "79a3d41e-9efd-4a87-953c-0b20a52c9343", "canceled_at": null, "current_period_end": "2027-01-08T14:46:51Z", "cancel_at_period_end": false, "current_period_start": "2026-12-09T14:46:51Z"}, "reason_code": "canceled_at_stripe", "subscription": "sub_free"}, "message": "An engineer has exempted sub_free until 1 Jan 2099, so nothing is taken away.", "reason_code": "exempt", "subscription": "sub_free"}]', 'paper_engineer', 'ticket 4821'),
	(5, '2026-12-29 20:16:52.113795+05:30', '6e692fd6-657d-4158-b852-998bde39e7d5', '891d19f5-ae80-4f5d-baae-94f5812201cf', true, 1, 1, '[]', 'paper_engineer', 'ticket 4821');

INSERT INTO readerdesk.settings VALUES
	(true, 'we_billing', false, '{trialing,active,past_due,unpaid}', true, 0);

INSERT INTO readerdesk.stripe_events VALUES
	('evt_940dc69a22a044dda516fbe5', 'customer.subscription.created', '2026-12-28 20:16:51+05:30', 'cus_f4b1dfda049340049b40b1cf', 'sub_gift', NULL, false),
	('evt_d52898cc83ce4fe3ba01527f', 'invoice.paid', '2026-12-27 21:16:51+05:30', 'cus_373e47a5230347059be19080', 'sub_9058ee1fe32f4e9590ea4ed5', NULL, false),
	('evt_b60b3c6fd69a4ce497896f84', 'customer.subscription.deleted', '2026-12-27 20:16:51+05:30', 'cus_97ef2b8dd81949858cc406c8', 'sub_gone', NULL, true),
	('evt_b6a5d866743849ca92922a1c', 'customer.subscription.deleted', '2026-12-27 20:16:51+05:30', 'cus_ae17c5f96fd24723ad8cd991', 'sub_free', NULL, true),
	('evt_3d90b4ef4590416eaccb2861', 'customer.subscription.updated', '2026-12-27 20:16:51+05:30', 'cus_373e47a5230347059be19080', 'sub_9058ee1fe32f4e9590ea4ed5', NULL, false),
	('evt_55ec4ac1a7de48899be55ae9', 'customer.subscription.created', '2026-12-24 20:16:51+05:30', 'cus_second', 'sub_linked', NULL, false);

SELECT pg_catalog.setval('readerdesk.entitlement_changes_id_seq', 3, true);

SELECT pg_catalog.setval('readerdesk.link_entries_id_seq', 1, true);

SELECT pg_catalog.setval('readerdesk.reconciliation_touches_id_seq', 5, true);

ALTER TABLE ONLY public.customers
    ADD CONSTRAINT customers_owner_type_owner_id_processor_key UNIQUE (owner_type, owner_id, processor);

ALTER TABLE ONLY public.customers
    ADD CONSTRAINT customers_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.outbox_events
    ADD CONSTRAINT outbox_events_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.plans
    ADD CONSTRAINT plans_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.plans
    ADD CONSTRAINT plans_slug_key UNIQUE (slug);

ALTER TABLE ONLY public.processor_webhooks
    ADD CONSTRAINT processor_webhooks_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.processor_webhooks
    ADD CONSTRAINT processor_webhooks_stripe_event_id_key UNIQUE (stripe_event_id);

ALTER TABLE ONLY public.subscriptions
    ADD CONSTRAINT subscriptions_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.subscriptions
    ADD CONSTRAINT subscriptions_processor_subscription_id_key UNIQUE (processor_subscription_id);

ALTER TABLE ONLY readerdesk.action_results
    ADD CONSTRAINT action_results_pkey PRIMARY KEY (action_id);

ALTER TABLE ONLY readerdesk.actions
    ADD CONSTRAINT actions_pkey PRIMARY KEY (id);

ALTER TABLE ONLY readerdesk.entitlement_changes
    ADD CONSTRAINT entitlement_changes_pkey PRIMARY KEY (id);

ALTER TABLE ONLY readerdesk.event_coverage
    ADD CONSTRAINT event_coverage_pkey PRIMARY KEY (covered_from);

ALTER TABLE ONLY readerdesk.holds
    ADD CONSTRAINT holds_pkey PRIMARY KEY (subscription_id);

ALTER TABLE ONLY readerdesk.lease
    ADD CONSTRAINT lease_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY readerdesk.link_entries
    ADD CONSTRAINT link_entries_pkey PRIMARY KEY (id);

ALTER TABLE ONLY readerdesk.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (version);

ALTER TABLE ONLY readerdesk.reconciliation_runs
    ADD CONSTRAINT reconciliation_runs_pkey PRIMARY KEY (action_id);

ALTER TABLE ONLY readerdesk.reconciliation_touches
    ADD CONSTRAINT reconciliation_touches_pkey PRIMARY KEY (id);

ALTER TABLE ONLY readerdesk.settings
    ADD CONSTRAINT settings_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY readerdesk.stripe_events
    ADD CONSTRAINT stripe_events_pkey PRIMARY KEY (event_id);

CREATE UNIQUE INDEX customers_processor_customer_id_idx ON public.customers USING btree (processor_customer_id) WHERE (processor_customer_id IS NOT NULL);

CREATE UNIQUE INDEX outbox_events_processor_event_id_idx ON public.outbox_events USING btree (((data ->> 'processor_event_id'::text))) WHERE ((data ->> 'processor_event_id'::text) IS NOT NULL);

CREATE INDEX outbox_events_subject_created_at_idx ON public.outbox_events USING btree (subject, created_at);

CREATE INDEX outbox_events_unpublished_idx ON public.outbox_events USING btree (created_at) WHERE (published_at IS NULL);

CREATE UNIQUE INDEX plans_processor_price_id_idx ON public.plans USING btree (processor_price_id) WHERE (processor_price_id IS NOT NULL);

CREATE INDEX processor_webhooks_unprocessed_idx ON public.processor_webhooks USING btree (processed_at) WHERE (processed_at IS NULL);

CREATE INDEX subscriptions_customer_id_idx ON public.subscriptions USING btree (customer_id);

CREATE UNIQUE INDEX subscriptions_live_account_plan_idx ON public.subscriptions USING btree (account_id, plan_id) WHERE ((status)::text <> 'canceled'::text);

CREATE INDEX subscriptions_plan_id_idx ON public.subscriptions USING btree (plan_id);

CREATE INDEX actions_at_idx ON readerdesk.actions USING btree (at);

CREATE INDEX actions_reader_id_idx ON readerdesk.actions USING btree (reader_id);

CREATE INDEX actions_subject_kind_idx ON readerdesk.actions USING btree (subject, kind);

CREATE INDEX entitlement_changes_action_id_idx ON readerdesk.entitlement_changes USING btree (action_id);

CREATE INDEX entitlement_changes_at_idx ON readerdesk.entitlement_changes USING btree (at);

CREATE INDEX entitlement_changes_reader_id_idx ON readerdesk.entitlement_changes USING btree (reader_id);

CREATE INDEX link_entries_customer_id_id_idx ON readerdesk.link_entries USING btree (customer_id, id);

CREATE INDEX link_entries_reader_id_idx ON readerdesk.link_entries USING btree (reader_id);

CREATE INDEX reconciliation_runs_scope_started_at_idx ON readerdesk.reconciliation_runs USING btree (scope, started_at) WHERE complete;

CREATE INDEX reconciliation_touches_reader_id_idx ON readerdesk.reconciliation_touches USING btree (reader_id);

CREATE INDEX stripe_events_created_idx ON readerdesk.stripe_events USING btree (created);

CREATE INDEX stripe_events_customer_id_idx ON readerdesk.stripe_events USING btree (customer_id);

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON readerdesk.action_results FOR EACH STATEMENT EXECUTE FUNCTION readerdesk.refuse_rewrite();

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON readerdesk.actions FOR EACH STATEMENT EXECUTE FUNCTION readerdesk.refuse_rewrite();

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON readerdesk.entitlement_changes FOR EACH STATEMENT EXECUTE FUNCTION readerdesk.refuse_rewrite();

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON readerdesk.link_entries FOR EACH STATEMENT EXECUTE FUNCTION readerdesk.refuse_rewrite();

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON readerdesk.reconciliation_runs FOR EACH STATEMENT EXECUTE FUNCTION readerdesk.refuse_rewrite();

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON readerdesk.reconciliation_touches FOR EACH STATEMENT EXECUTE FUNCTION readerdesk.refuse_rewrite();

ALTER TABLE ONLY public.subscriptions
    ADD CONSTRAINT subscriptions_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES public.customers(id);

ALTER TABLE ONLY public.subscriptions
    ADD CONSTRAINT subscriptions_plan_id_fkey FOREIGN KEY (plan_id) REFERENCES public.plans(id);

ALTER TABLE ONLY readerdesk.action_results
    ADD CONSTRAINT action_results_action_id_fkey FOREIGN KEY (action_id) REFERENCES readerdesk.actions(id);

ALTER TABLE ONLY readerdesk.entitlement_changes
    ADD CONSTRAINT entitlement_changes_action_id_fkey FOREIGN KEY (action_id) REFERENCES readerdesk.actions(id);

ALTER TABLE ONLY readerdesk.link_entries
    ADD CONSTRAINT link_entries_action_id_fkey FOREIGN KEY (action_id) REFERENCES readerdesk.actions(id);

ALTER TABLE ONLY readerdesk.reconciliation_runs
    ADD CONSTRAINT reconciliation_runs_action_id_fkey FOREIGN KEY (action_id) REFERENCES readerdesk.actions(id);

ALTER TABLE ONLY readerdesk.reconciliation_touches
    ADD CONSTRAINT reconciliation_touches_action_id_fkey FOREIGN KEY (action_id) REFERENCES readerdesk.actions(id);

GRANT USAGE ON SCHEMA public TO readerdesk_support;

GRANT USAGE ON SCHEMA readerdesk TO PUBLIC;

REVOKE ALL ON FUNCTION readerdesk.apply_repairs(request jsonb) FROM PUBLIC;
GRANT ALL ON FUNCTION readerdesk.apply_repairs(request jsonb) TO readerdesk_support;

REVOKE ALL ON FUNCTION readerdesk.begin_run(request jsonb) FROM PUBLIC;
GRANT ALL ON FUNCTION readerdesk.begin_run(request jsonb) TO readerdesk_support;

REVOKE ALL ON FUNCTION readerdesk.classify_change(before jsonb, after jsonb) FROM PUBLIC;

REVOKE ALL ON FUNCTION readerdesk.finish_run(request jsonb) FROM PUBLIC;
GRANT ALL ON FUNCTION readerdesk.finish_run(request jsonb) TO readerdesk_support;

REVOKE ALL ON FUNCTION readerdesk.index_events(batch jsonb) FROM PUBLIC;
GRANT ALL ON FUNCTION readerdesk.index_events(batch jsonb) TO readerdesk_support;

REVOKE ALL ON FUNCTION readerdesk.loses_entitlements(old_plan uuid, new_plan uuid) FROM PUBLIC;

REVOKE ALL ON FUNCTION readerdesk.record_actions(request jsonb) FROM PUBLIC;
GRANT ALL ON FUNCTION readerdesk.record_actions(request jsonb) TO readerdesk_support;

REVOKE ALL ON FUNCTION readerdesk.record_link(request jsonb) FROM PUBLIC;
GRANT ALL ON FUNCTION readerdesk.record_link(request jsonb) TO readerdesk_support;

REVOKE ALL ON FUNCTION readerdesk.record_result(request jsonb) FROM PUBLIC;
GRANT ALL ON FUNCTION readerdesk.record_result(request jsonb) TO readerdesk_support;

REVOKE ALL ON FUNCTION readerdesk.refuse(code text, message text) FROM PUBLIC;

REVOKE ALL ON FUNCTION readerdesk.refuse_rewrite() FROM PUBLIC;

REVOKE ALL ON FUNCTION readerdesk.renew_lease(request jsonb) FROM PUBLIC;
GRANT ALL ON FUNCTION readerdesk.renew_lease(request jsonb) TO readerdesk_support;

REVOKE ALL ON FUNCTION readerdesk.require_role(needed text) FROM PUBLIC;

REVOKE ALL ON FUNCTION readerdesk.state_of(subscription jsonb) FROM PUBLIC;

REVOKE ALL ON FUNCTION readerdesk.write_change(reader uuid, change jsonb, action uuid, handler_name text) FROM PUBLIC;

GRANT SELECT ON TABLE public.customers TO readerdesk_support;

GRANT SELECT ON TABLE public.outbox_events TO readerdesk_support;

GRANT SELECT ON TABLE public.plans TO readerdesk_support;

GRANT SELECT ON TABLE public.processor_webhooks TO readerdesk_support;

GRANT SELECT ON TABLE public.subscriptions TO readerdesk_support;

GRANT SELECT ON TABLE readerdesk.action_results TO readerdesk_support;

GRANT SELECT ON TABLE readerdesk.actions TO readerdesk_support;

GRANT SELECT ON TABLE readerdesk.activity TO readerdesk_support;

GRANT SELECT ON TABLE readerdesk.entitlement_changes TO readerdesk_support;

GRANT SELECT ON TABLE readerdesk.event_coverage TO readerdesk_support;

GRANT SELECT ON TABLE readerdesk.exemptions TO readerdesk_support;

GRANT SELECT ON TABLE readerdesk.holds TO readerdesk_support;

GRANT SELECT ON TABLE readerdesk.lease TO readerdesk_support;

GRANT SELECT ON TABLE readerdesk.link_entries TO readerdesk_support;

GRANT SELECT ON TABLE readerdesk.links TO readerdesk_support;

GRANT SELECT ON TABLE readerdesk.migrations TO readerdesk_support;
GRANT SELECT ON TABLE readerdesk.migrations TO PUBLIC;

GRANT SELECT ON TABLE readerdesk.reconciliation_touches TO readerdesk_support;

GRANT SELECT ON TABLE readerdesk.open_holds TO readerdesk_support;

GRANT SELECT ON TABLE readerdesk.reconciliation_runs TO readerdesk_support;

GRANT SELECT ON TABLE readerdesk.settings TO readerdesk_support;
GRANT SELECT ON TABLE readerdesk.settings TO PUBLIC;

GRANT SELECT ON TABLE readerdesk.stripe_events TO readerdesk_support;

