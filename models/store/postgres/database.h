#pragma once

#include "models/domain/source/database_settings.h"
#include "models/store/postgres/result.h"

#include <atomic>
#include <memory>
#include <mutex>
#include <stop_token>
#include <vector>

namespace readerdesk {
struct Patience;
}

namespace readerdesk::store {

class Connection;

/// A few connections that any thread may use. Each call is one round trip and one whole transaction, so none can stay
/// open across a Stripe call or a dialog. Calls block, and throw Failure; a stop request cancels on the server.
class Database {
public:
    explicit Database(DatabaseSettings settings);
    ~Database();
    Q_DISABLE_COPY_MOVE(Database)

    /// Runs SELECTs on one read-only snapshot, and gives the rows of each. Reconnects once if the connection was lost.
    QList<Rows> read(const QStringList& statements, const std::stop_token& stop);

    /// Runs `sql` in a transaction with a short lock limit, and gives the last rows that it returned. It is never
    /// repeated, and a stop leaves it a few seconds to finish. Without an answer it throws `outcome_unknown`.
    Rows write(const QString& sql, const std::stop_token& stop = {});

    /// For CREATE INDEX CONCURRENTLY, which cannot run in a transaction. It lifts the server's time limits, unless a
    /// pooler shares the session with the site.
    void runOutsideTransaction(const QString& sql, const std::stop_token& stop);

    qint64 roundTrips() const { return m_roundTrips; }

private:
    std::unique_ptr<Connection> borrow(Patience patience);
    void giveBack(std::unique_ptr<Connection> connection);
    std::optional<QList<Rows>> transact(const QString& sql, const Patience& patience);
    QList<Rows> transactUnlessStopped(const QString& sql, const Patience& patience);
    Duration answerLimit() const;

    DatabaseSettings m_settings;
    QString m_opening; ///< What each transaction sets
    std::mutex m_mutex;
    std::vector<std::unique_ptr<Connection>> m_idle;
    std::atomic<qint64> m_roundTrips = 0;
};

} // namespace readerdesk::store
