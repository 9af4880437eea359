#include "tests/support/publisher.h"

#include "models/core/parallel.h"
#include "models/wording/reader/verdict_text.h"
#include "models/workflows/session/setup.h"

namespace readerdesk::testing {

void Publisher::setUp(bool indexes) {
    workflows::Session session(configurationFor(sandbox::Cluster::superuser));
    workflows::Context owner(session);
    workflows::applySetup(owner, workflows::previewSetup(owner, {.indexes = indexes}), true);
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
