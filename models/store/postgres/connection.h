#pragma once

#include "models/domain/source/database_settings.h"
#include "models/store/postgres/result.h"

#include <QDeadlineTimer>
#include <QSqlDatabase>
#include <stop_token>

struct pg_conn;

namespace readerdesk::store {

/// One connection, for one thread at a time. QPSQL opens it, and libpq runs statements on its handle: QSqlQuery can
/// neither be cancelled nor keep microseconds.
class Connection {
public:
    explicit Connection(const DatabaseSettings& settings);
    ~Connection();
    Q_DISABLE_COPY_MOVE(Connection)

    /// One round trip. PostgreSQL runs several statements sent together as one transaction. Gives the rows of each
    /// statement that has rows. Past `patience` the server is taken to be gone.
    QList<Rows> run(const QString& sql, std::chrono::seconds patience, const std::stop_token& stop);

    /// False once the server has closed it, or a statement was abandoned on it.
    bool isUsable();

private:
    void close();
    void awaitResult(QDeadlineTimer deadline, const std::stop_token& stop);
    void cancelOnServer();

    QSqlDatabase m_database;
    pg_conn* m_handle = nullptr;
};

} // namespace readerdesk::store
