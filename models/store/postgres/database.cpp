#include "models/store/postgres/database.h"

#include "models/core/failure.h"
#include "models/core/text.h"
#include "models/store/postgres/connection.h"

#include <QScopeGuard>
#include <spdlog/spdlog.h>

namespace readerdesk::store {
namespace {

constexpr size_t maxIdleConnections = 3;
constexpr auto lockLimit = 2s;
constexpr auto indexBuildLimit = 6h;
/// How long past its own time limit a silent server is waited for.
constexpr auto networkAllowance = 15s;

/// Only SET LOCAL: through pgbouncer, a session's settings would reach billing's own connections.
QString limits(std::chrono::seconds statementTimeout) {
    return QString("set local statement_timeout = '%1s'; set local lock_timeout = '%2s'; set local timezone = 'UTC'; "
                   "set local datestyle = 'ISO'; set local jit = off;\n")
        .arg(statementTimeout.count())
        .arg(lockLimit.count());
}

bool isLostConnection(const Failure& failure) {
    return failure.code == FailureCode::ConnectionLost;
}

} // namespace

Database::Database(DatabaseSettings settings) : m_settings(std::move(settings)) {}

Database::~Database() = default;

std::unique_ptr<Connection> Database::borrow() {
    for (const std::scoped_lock lock(m_mutex); !m_idle.empty();) {
        std::unique_ptr<Connection> connection = std::move(m_idle.back());
        m_idle.pop_back();
        if (connection->isUsable()) {
            return connection;
        }
    }
    return std::make_unique<Connection>(m_settings);
}

void Database::giveBack(std::unique_ptr<Connection> connection) {
    const std::scoped_lock lock(m_mutex);
    if (m_idle.size() < maxIdleConnections && connection->isUsable()) {
        m_idle.push_back(std::move(connection));
    }
}

QList<Rows> Database::transact(const QString& sql, std::chrono::seconds patience, const std::stop_token& stop) {
    if (stop.stop_requested()) {
        throw cancelled();
    }
    std::unique_ptr<Connection> connection = borrow();
    const auto release = qScopeGuard([&] { giveBack(std::move(connection)); });
    ++m_roundTrips;
    try {
        return connection->run(sql, patience + networkAllowance, stop);
    } catch (const Failure& failure) {
        spdlog::info("database: {}", nameOf(failure.code).code);
        throw;
    }
}

QList<Rows> Database::read(const QStringList& statements, const std::stop_token& stop) {
    const QString sql = "set transaction isolation level repeatable read, read only; " +
                        limits(m_settings.statementTimeout) + statements.join("\n;\n");
    try {
        return transact(sql, m_settings.statementTimeout, stop);
    } catch (const Failure& failure) {
        if (!isLostConnection(failure)) {
            throw;
        }
    }
    return transact(sql, m_settings.statementTimeout, stop);
}

Rows Database::write(const QString& sql) {
    try {
        const QList<Rows> answers =
            transact("set transaction isolation level read committed; " + limits(m_settings.statementTimeout) + sql,
                     m_settings.statementTimeout, {});
        return answers.value(answers.size() - 1);
    } catch (const Failure& failure) {
        if (!isLostConnection(failure)) {
            throw;
        }
    }
    throw Failure(FailureCode::OutcomeUnknown,
                  Tr::tr("The connection to the database was lost during a write. It was made in full "
                         "or not at all. Look again to see which; repeating it is safe."));
}

void Database::runOutsideTransaction(const QString& sql, const std::stop_token& stop) {
    transact(sql, indexBuildLimit, stop);
}

} // namespace readerdesk::store
