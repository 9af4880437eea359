#include "models/store/postgres/connection.h"

#include "models/core/platform.h"
#include "models/core/text.h"
#include "models/store/postgres/address.h"
#include "models/store/postgres/database_errors.h"

#include <QSqlDatabase>
#include <QSqlDriver>
#include <QSqlError>
#include <QSqlQuery>
#include <QSqlRecord>
#include <QSqlResult>
#include <array>
#include <libpq-fe.h>

namespace readerdesk::store {
namespace {

constexpr auto cancelRequestLimit = 2s;

template <typename Native>
Native* nativeHandle(const QVariant& handle) {
    return *static_cast<Native* const*>(handle.constData());
}

/// Takes each value as the server wrote it. QSqlQuery::value() would round a time to milliseconds, lose `infinity`,
/// and read a time without a zone as local.
Rows rowsOf(QSqlQuery& query) {
    const auto cells = std::make_shared<Cells>();
    const QSqlRecord record = query.record();
    for (int field = 0; field < record.count(); ++field) {
        cells->columns.append(record.fieldName(field).toUtf8());
    }
    Rows rows;
    while (query.next()) {
        const auto* row = nativeHandle<PGresult>(query.result()->handle());
        for (int field = 0; field < cells->columns.size(); ++field) {
            if (!query.isNull(field)) {
                cells->text.append(PQgetvalue(row, 0, field)).append('\0');
            }
            cells->bounds.append(cells->text.size());
        }
        rows.emplace_back(cells, rows.size());
    }
    return rows;
}

} // namespace

/// Not in Qt's list of named connections, which Qt closes at exit even while a thread is stuck in one.
class Connection::Link : QSqlDatabase {
public:
    explicit Link(const Address& address) : QSqlDatabase(QStringLiteral("QPSQL")) {
        if (!isValid()) {
            throw Failure(FailureCode::NoDatabaseDriver,
                          Tr::tr("Qt's PostgreSQL driver is missing. Install libqt6sql6-psql."));
        }
        setOptions(address.options);
        if (!open()) {
            throw connectionFailure(lastError().databaseText(), address);
        }
        PQsetNoticeProcessor(native(), [](void*, const char*) {}, nullptr);
        m_cancel.reset(PQgetCancel(native()));
        m_socket = std::make_unique<platform::SocketCopy>(PQsocket(native()));
    }
    Q_DISABLE_COPY_MOVE(Link)

    QList<Rows> run(const QString& sql) {
        QSqlQuery query(*this);
        // Rows then arrive one by one, and record() asks the server nothing.
        query.setForwardOnly(true);
        QList<Rows> answers;
        const bool began = query.exec(sql);
        for (bool more = began; more; more = !query.lastError().isValid() && query.nextResult()) {
            if (query.isSelect()) {
                answers.append(rowsOf(query));
            }
        }
        const QSqlError error = query.lastError();
        if (began && !error.isValid()) {
            return answers;
        }
        query.clear(); // Reads on, and so finds out whether the server has hung up
        throw isOpen() ? statementFailure(error.nativeErrorCode(), error.databaseText()) : connectionLost();
    }

    int serverProcess() const { return PQbackendPID(native()); }

    bool isIdle() const {
        // A closing server says goodbye first, so only the second read meets the end.
        PQconsumeInput(native());
        return PQconsumeInput(native()) != 0 && PQtransactionStatus(native()) == PQTRANS_IDLE;
    }

    /// For another thread than the one in run(), as is hangUp().
    bool cancelOnServer() const {
        std::array<char, 256> ignored{};
        return PQcancel(m_cancel.get(), ignored.data(), ignored.size()) != 0;
    }

    void hangUp() const { m_socket->hangUp(); }

private:
    PGconn* native() const { return nativeHandle<PGconn>(driver()->handle()); }

    void setOptions(QMap<QString, QString> options) {
        // Qt would turn a semicolon among the connect options into a space. Its setters leave out an empty value.
        if (!options.value("password").isEmpty()) {
            setPassword(options.take("password"));
        }
        setUserName(options.take("user"));
        setDatabaseName(options.take("dbname"));
        QStringList pairs;
        for (auto [name, value] : options.asKeyValueRange()) {
            pairs.append(name + "='" + value.replace('\\', "\\\\").replace('\'', "\\'") + '\'');
        }
        setConnectOptions(pairs.join(' '));
    }

    std::unique_ptr<PGcancel, decltype(&PQfreeCancel)> m_cancel{nullptr, &PQfreeCancel};
    /// libpq may close its own at any time, and the number be used again.
    std::unique_ptr<platform::SocketCopy> m_socket;
};

Connection::Connection(const DatabaseSettings& settings, const Patience& patience) {
    const auto connect = [address = addressOf(settings)] { return std::make_shared<Link>(address); };
    m_link = callOrAbandon(patience, connect).value_or(nullptr);
    if (!m_link) {
        throw patience.stop.stop_requested() ? cancelled() : databaseSilent();
    }
}

std::optional<QList<Rows>> Connection::run(const QString& sql, const Patience& patience) {
    std::optional<QList<Rows>> answers = callOrAbandon(patience, [link = m_link, sql] { return link->run(sql); });
    if (!answers) {
        // In this order: pgbouncer passes a cancellation on only for a client that it still has.
        callOrAbandon({cancelRequestLimit}, [link = m_link] { return link->cancelOnServer(); });
        std::exchange(m_link, {})->hangUp();
    }
    return answers;
}

int Connection::serverProcess() const {
    return m_link->serverProcess();
}

bool Connection::isUsable() const {
    return m_link && m_link->isIdle();
}

} // namespace readerdesk::store
