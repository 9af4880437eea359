#pragma once

#include <QJsonArray>
#include <QVariant>
#include <memory>
#include <mutex>
#include <stdexcept>

struct pg_conn;

namespace readerdesk::sandbox {

struct SqlError : std::runtime_error {
    SqlError(const QString& message, QString state)
        : std::runtime_error(message.toStdString()), sqlState(std::move(state)) {}

    QString sqlState; ///< Such as 42501 for a missing privilege; empty when the connection failed.
};

/// One PostgreSQL session, in UTC, for scripting and checking. Any thread may use it. It throws SqlError, and
/// connects again by itself after a server restart.
///
/// Parameters are $1, $2…: text, numbers, bool, QDateTime, QStringList, QJsonObject, QJsonArray, or QVariant() for
/// null. Columns come back as QString, qlonglong, double, bool, QDateTime or, for JSON, QVariantMap and QVariantList.
class Database {
public:
    explicit Database(const QString& url);

    /// Without parameters, `sql` may hold several statements; the rows are those of the last.
    QList<QVariantMap> run(const QString& sql, const QVariantList& parameters = {});
    /// The first row, or an empty map.
    QVariantMap row(const QString& sql, const QVariantList& parameters = {});
    /// The only column of the first row, or a null QVariant.
    QVariant value(const QString& sql, const QVariantList& parameters = {});
    /// The only column of every row.
    QStringList column(const QString& sql, const QVariantList& parameters = {});
    QJsonArray json(const QString& sql, const QVariantList& parameters = {});

    /// `name` as an SQL identifier.
    static QString quoted(QString name);

private:
    void reconnectIfClosed();
    void prepareSession();

    std::unique_ptr<pg_conn, void (*)(pg_conn*)> m_connection;
    std::mutex m_mutex;
};

} // namespace readerdesk::sandbox
