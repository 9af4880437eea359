#include "models/store/postgres/database.h"

#include "models/core/failure.h"
#include "models/store/postgres/connection.h"
#include "models/store/postgres/database_errors.h"
#include "models/store/postgres/foreign_url.h"
#include "models/store/postgres/sql.h"

#include <QScopeGuard>
#include <spdlog/spdlog.h>

namespace readerdesk::store {
namespace {

constexpr size_t maxIdleConnections = 3;
constexpr auto lockLimit = 2s;
constexpr auto indexBuildLimit = 6h;
/// How long past its own time limit a silent server is waited for.
constexpr auto networkAllowance = 10s;
constexpr auto writeLimitAfterStop = 5s;

/// Only SET LOCAL: through pgbouncer, a session's settings would reach the site's own connections.
QString limits(const DatabaseSettings& settings) {
    return QString("set local statement_timeout = '%1s'; set local lock_timeout = '%2s'; set local timezone = 'UTC'; "
                   "set local datestyle = 'ISO'; set local jit = off;\n")
        .arg(settings.statementTimeout.count())
        .arg(lockLimit.count());
}

QString searchPathSetting(const QString& url) {
    QStringList schemas;
    for (const QString& schema : plainUrl(url).searchPath) {
        schemas.append(SqlValue(schema).sql());
    }
    return schemas.isEmpty() ? QString() : "set local search_path = " + schemas.join(", ") + ";\n";
}

bool isLostConnection(const Failure& failure) {
    return failure.code == FailureCode::ConnectionLost;
}

} // namespace

Database::Database(DatabaseSettings settings)
    : m_settings(std::move(settings)), m_opening(limits(m_settings) + searchPathSetting(m_settings.url)) {}

Database::~Database() = default;

Duration Database::answerLimit() const {
    return m_settings.statementTimeout + networkAllowance;
}

std::unique_ptr<Connection> Database::borrow(Patience patience) {
    for (const std::scoped_lock lock(m_mutex); !m_idle.empty();) {
        std::unique_ptr<Connection> connection = std::move(m_idle.back());
        m_idle.pop_back();
        if (connection->isUsable()) {
            return connection;
        }
    }
    patience.limit = answerLimit();
    return std::make_unique<Connection>(m_settings, patience);
}

void Database::giveBack(std::unique_ptr<Connection> connection) {
    const std::scoped_lock lock(m_mutex);
    if (m_idle.size() < maxIdleConnections && connection->isUsable()) {
        m_idle.push_back(std::move(connection));
    }
}

std::optional<QList<Rows>> Database::transact(const QString& sql, const Patience& patience) {
    try {
        std::unique_ptr<Connection> connection = borrow(patience);
        const auto release = qScopeGuard([&] { giveBack(std::move(connection)); });
        ++m_roundTrips;
        std::optional<QList<Rows>> answers = connection->run(sql, patience);
        if (!answers && !patience.stop.stop_requested()) {
            spdlog::warn("database: no answer in time");
            // Whatever cut this connection off has cut off the others.
            const std::scoped_lock lock(m_mutex);
            m_idle.clear();
        }
        return answers;
    } catch (const Failure& failure) {
        spdlog::info("database: {}", nameOf(failure.code).code);
        throw;
    }
}

QList<Rows> Database::transactUnlessStopped(const QString& sql, const Patience& patience) {
    std::optional<QList<Rows>> answers = patience.stop.stop_requested() ? std::nullopt : transact(sql, patience);
    if (!answers) {
        throw patience.stop.stop_requested() ? cancelled() : databaseSilent();
    }
    return std::move(*answers);
}

QList<Rows> Database::read(const QStringList& statements, const std::stop_token& stop) {
    const QString sql =
        "set transaction isolation level repeatable read, read only; " + m_opening + statements.join("\n;\n");
    try {
        return transactUnlessStopped(sql, {answerLimit(), stop});
    } catch (const Failure& failure) {
        if (!isLostConnection(failure)) {
            throw;
        }
    }
    return transactUnlessStopped(sql, {answerLimit(), stop});
}

Rows Database::write(const QString& sql, const std::stop_token& stop) {
    const QString opening = "set transaction isolation level read committed; " + m_opening;
    try {
        if (const auto answers = transact(opening + sql, {answerLimit(), stop, writeLimitAfterStop})) {
            return answers->value(answers->size() - 1);
        }
    } catch (const Failure& failure) {
        if (!isLostConnection(failure)) {
            throw;
        }
    }
    throw outcomeUnknown();
}

void Database::runOutsideTransaction(const QString& sql, const std::stop_token& stop) {
    // Not one of the pool's, so its settings end with it.
    Connection own(m_settings, {answerLimit(), stop});
    const QString lift = expand(resourceText("sql/setup/lift_time_limits.sql"), {{"process", own.serverProcess()}});
    if (!own.run(lift, {answerLimit(), stop}) || !own.run(sql, {indexBuildLimit, stop})) {
        throw stop.stop_requested() ? cancelled() : databaseSilent();
    }
}

} // namespace readerdesk::store
