#pragma once

#include "app/sandbox/world.h"
#include "models/workflows/reader/look_up.h"
#include "models/workflows/repair/reconcile_reader.h"
#include "tests/support/runner.h"
#include "tests/support/thrown.h"

namespace readerdesk::testing {

using sandbox::Fate, sandbox::Fault;
using sandbox::second, sandbox::minute, sandbox::hour, sandbox::day, sandbox::month;

inline const workflows::Approval approved{"ticket 4821"};

/// A sandbox world, and the product's workflows on it. Role::None is the login that can only SELECT.
class Publisher : public sandbox::World {
public:
    using World::World;

    /// Lays a change over the configuration of every session that is made from now on.
    std::function<void(Configuration&)> configure = [](Configuration&) {};

    /// As the superuser, or as owner() if READERDESK_NO_SUPERUSER is set.
    void setUp(bool indexes = false);
    /// Hands the database and all in it to a login that may create roles, as a host of PostgreSQL does.
    QString owner();
    /// For any other role than None, this sets up first.
    QString login(Role role);
    Configuration configurationFor(const QString& login);

    /// A new task on a new session. Both live as long as the publisher.
    workflows::Context& as(Role role) { return asLogin(login(role)); }
    workflows::Context& asLogin(const QString& login, const std::stop_token& stop = {});

    workflows::ReaderReport lookUp(const QString& query, Role role = Role::None,
                                   workflows::Depth depth = workflows::Depth::Verdict);
    /// "cause/next_step".
    QString why(const sandbox::Reader& reader, Role role = Role::None);
    workflows::Reconciliation reconcile(const sandbox::Reader& reader, Role role = Role::Engineer);
    qint64 count(const QString& table) { return db().value("select count(*) from " + table).toLongLong(); }

private:
    QMap<Role, QString> m_logins;
    std::vector<std::unique_ptr<workflows::Session>> m_sessions;
    std::vector<std::unique_ptr<workflows::Context>> m_contexts;
};

/// The verdict in words.
QString summaryOf(const workflows::ReaderReport& report);

/// "extend, held:unknown_plan".
QString outline(const Comparison& comparison);

/// Waits, generously, until `sql` gives true.
bool becomesTrue(sandbox::Database& database, const QString& sql);

} // namespace readerdesk::testing
