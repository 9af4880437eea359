-- What holds for every desktop.
insert into readerdesk.settings (endpoint_id, livemode, statuses, until_period_end, grace_minutes, rule_stated,
                                 support_role, engineer_role, profile, traits)
values ({{endpoint_id}}, {{livemode}}, {{statuses}}, {{until_period_end}}, {{grace_minutes}}, {{rule_stated}},
        {{support}}, {{engineer}}, {{profile}}, {{traits}})
on conflict (only_row) do update
   set (endpoint_id, livemode, statuses, until_period_end, grace_minutes, rule_stated, support_role, engineer_role,
        profile, traits) =
       (excluded.endpoint_id, excluded.livemode, excluded.statuses, excluded.until_period_end, excluded.grace_minutes,
        excluded.rule_stated or settings.rule_stated, excluded.support_role, excluded.engineer_role, excluded.profile,
        excluded.traits);

-- Where the site's triggers and functions may look for what they name without a schema.
update readerdesk.settings set traits = traits || jsonb_build_object('schemas',
    array(select nspname from unnest({{tables}}::regclass[]) with ordinality as site (relation, place)
            join pg_class c on c.oid = relation join pg_namespace n on n.oid = relnamespace
           group by nspname order by min(place)) || current_schemas(false));

-- The only SQL that the write function runs on the site's tables.
delete from readerdesk.statements;
insert into readerdesk.statements (name, sql) values
{{statements}};
