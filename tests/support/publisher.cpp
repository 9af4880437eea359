#include "tests/support/publisher.h"

#include "models/core/parallel.h"
#include "models/wording/reader/verdict_text.h"
#include "models/workflows/session/setup.h"

namespace readerdesk::testing {

void Publisher::setUp(bool indexes) {
    workflows::Session session(
        configurationFor(qEnvironmentVariableIsSet("READERDESK_NO_SUPERUSER") ? owner() : sandbox::Cluster::superuser));
    workflows::Context context(session);
    workflows::applySetup(context, workflows::previewSetup(context, {.indexes = indexes}), true);
}

QString Publisher::owner() {
    db().run(R"(do $$
        declare command text;
        begin
            if to_regrole('site_owner') is null then create role site_owner login createrole; end if;
            for command in
                with theirs as (select oid from pg_namespace where nspname !~ '^(pg_|information_schema|sandbox)')
                select format('alter database %I', current_database())
                union all select 'alter schema ' || oid::regnamespace from theirs
                union all select 'alter table ' || oid::regclass from pg_class
                           where relkind in ('r', 'v') and relnamespace in (table theirs)
                union all select 'alter function ' || oid::regprocedure from pg_proc where pronamespace in (table theirs)
            loop
                execute command || ' owner to site_owner';
            end loop;
        end $$)");
    return "site_owner";
}

QString Publisher::login(Role role) {
    if (role != Role::None && !m_logins.contains(role)) {
        setUp();
        m_logins[role] = addLogin(databaseName() + '_' + codeOf(role),
                                  db().value("select readerdesk.role_name($1)", {codeOf(role)}).toString());
    }
    return m_logins.value(role, sandbox::Cluster::onlooker);
}

Configuration Publisher::configurationFor(const QString& login) {
    Configuration configuration{.database = {databaseUrl(login)},
                                .stripe = {.apiBase = stripeUrl(), .key = stripeKey(), .requestsPerSecond = 1000}};
    if (site().isBilling()) {
        configuration.access.untilPeriodEnd = true;
    }
    configure(configuration);
    return configuration;
}

workflows::Context& Publisher::asLogin(const QString& login, const std::stop_token& stop) {
    m_sessions.push_back(std::make_unique<workflows::Session>(configurationFor(login)));
    return *m_contexts.emplace_back(std::make_unique<workflows::Context>(*m_sessions.back(), stop));
}

workflows::ReaderReport Publisher::lookUp(const QString& query, Role role, workflows::Depth depth) {
    workflows::Session session(configurationFor(login(role)));
    workflows::Context context(session);
    return workflows::verifyReader(context, workflows::openReader(context, query), depth);
}

QString Publisher::why(const sandbox::Reader& reader, Role role) {
    const Verdict verdict = lookUp(reader.id, role).verdict;
    return codeOf(verdict.cause) + '/' + codeOf(verdict.nextStep);
}

workflows::Reconciliation Publisher::reconcile(const sandbox::Reader& reader, Role role) {
    workflows::Session session(configurationFor(login(role)));
    workflows::Context context(session);
    return workflows::reconcileReader(context, reader.id, approved);
}

QString summaryOf(const workflows::ReaderReport& report) {
    return verdictText(report.verdict, report.facts, {}).summary();
}

QString outline(const Comparison& comparison) {
    QStringList parts;
    for (const Change& change : comparison.changes) {
        parts.append(codeOf(change.kind));
    }
    for (const Hold& hold : comparison.held) {
        parts.append("held:" + codeOf(hold.reason()));
    }
    return parts.join(", ");
}

bool becomesTrue(sandbox::Database& database, const QString& sql) {
    for (const QDeadlineTimer deadline(60s); !deadline.hasExpired(); sleepFor(20ms, {})) {
        if (database.value(sql).toBool()) {
            return true;
        }
    }
    return false;
}

} // namespace readerdesk::testing
