#include "models/store/postgres/connection.h"

#include "models/core/text.h"
#include "models/store/postgres/database_errors.h"

#include <QEventLoop>
#include <QSocketNotifier>
#include <QSqlDriver>
#include <QSqlError>
#include <QTimer>
#include <QUuid>
#include <libpq-fe.h>

namespace readerdesk::store {
namespace {

QMap<QString, QString> connectionOptions(const DatabaseSettings& settings) {
    // libpq's own complaint is left out: it quotes the URL, which can hold a password.
    const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> parsed(
        PQconninfoParse(settings.url.toUtf8().constData(), nullptr), &PQconninfoFree);
    if (!parsed || settings.url.isEmpty()) {
        throw Failure(FailureCode::BadConfiguration,
                      Tr::tr("[database] url is not a PostgreSQL URL. It should look like "
                             "postgresql://user@host/database?sslmode=verify-full."));
    }
    QMap<QString, QString> options = {
        {"connect_timeout", "8"}, {"keepalives_idle", "30"}, {"fallback_application_name", "readerdesk"}};
    if (!settings.password.isEmpty()) {
        options["password"] = settings.password;
    }
    for (const PQconninfoOption* option = parsed.get(); option->keyword; ++option) {
        if (option->val) {
            options[option->keyword] = QString::fromUtf8(option->val);
        }
    }
    return options;
}

Failure failureIn(const PGresult* result) {
    const auto field = [&](int code) { return QString::fromUtf8(PQresultErrorField(result, code)); };
    const QString state = field(PG_DIAG_SQLSTATE);
    if (state.isEmpty() || state.startsWith(u"08") || field(PG_DIAG_SEVERITY_NONLOCALIZED) == u"FATAL") {
        return connectionLost();
    }
    return statementFailure(state, field(PG_DIAG_MESSAGE_PRIMARY), field(PG_DIAG_MESSAGE_DETAIL));
}

} // namespace

Connection::Connection(const DatabaseSettings& settings) {
    QMap<QString, QString> options = connectionOptions(settings);
    m_database = QSqlDatabase::addDatabase("QPSQL", QUuid::createUuid().toString());
    if (!m_database.isValid()) {
        close();
        throw Failure(FailureCode::NoDatabaseDriver,
                      Tr::tr("Qt's PostgreSQL driver is missing. Install libqt6sql6-psql."));
    }
    m_database.setPassword(options.take("password"));
    QStringList pairs;
    for (auto [name, value] : options.asKeyValueRange()) {
        pairs.append(name + "='" + value.replace('\\', "\\\\").replace('\'', "\\'") + '\'');
    }
    m_database.setConnectOptions(pairs.join(' '));
    if (!m_database.open()) {
        const QString problem = m_database.lastError().databaseText();
        close();
        throw connectionFailure(problem);
    }
    const QVariant handle = m_database.driver()->handle();
    m_handle = *static_cast<PGconn* const*>(handle.constData());
    PQsetNoticeProcessor(m_handle, [](void*, const char*) {}, nullptr);
}

Connection::~Connection() {
    close();
}

void Connection::close() {
    const QString name = m_database.connectionName();
    m_database = {};
    QSqlDatabase::removeDatabase(name);
}

bool Connection::isUsable() {
    // A closing server says goodbye first, so only the second read meets the end.
    PQconsumeInput(m_handle);
    return PQconsumeInput(m_handle) != 0 && PQtransactionStatus(m_handle) == PQTRANS_IDLE;
}

QList<Rows> Connection::run(const QString& sql, std::chrono::seconds patience, const std::stop_token& stop) {
    if (PQsendQuery(m_handle, sql.toUtf8().constData()) == 0) {
        throw connectionLost();
    }
    const QDeadlineTimer deadline(patience);
    QList<Rows> answers;
    std::optional<Failure> failure;
    while (true) {
        awaitResult(deadline, stop);
        const std::shared_ptr<PGresult> result(PQgetResult(m_handle), &PQclear);
        if (!result) {
            break;
        }
        if (PQresultStatus(result.get()) == PGRES_TUPLES_OK) {
            Rows& rows = answers.emplace_back();
            for (int index = 0; index < PQntuples(result.get()); ++index) {
                rows.emplace_back(result, index);
            }
        } else if (PQresultStatus(result.get()) == PGRES_FATAL_ERROR && !failure) {
            failure = failureIn(result.get());
        }
    }
    if (failure) {
        throw Failure(*failure);
    }
    return answers;
}

void Connection::awaitResult(QDeadlineTimer deadline, const std::stop_token& stop) {
    while (PQisBusy(m_handle) != 0) {
        if (stop.stop_requested() || deadline.hasExpired()) {
            cancelOnServer();
            throw stop.stop_requested() ? cancelled() : connectionLost();
        }
        {
            QEventLoop loop;
            const QSocketNotifier readable(PQsocket(m_handle), QSocketNotifier::Read);
            QObject::connect(&readable, &QSocketNotifier::activated, &loop, &QEventLoop::quit);
            QTimer::singleShot(std::chrono::milliseconds(deadline.remainingTime()), &loop, &QEventLoop::quit);
            const std::stop_callback wake(stop,
                                          [&] { QMetaObject::invokeMethod(&loop, "quit", Qt::QueuedConnection); });
            loop.exec(QEventLoop::ExcludeUserInputEvents);
        }
        if (PQconsumeInput(m_handle) == 0) {
            throw connectionLost();
        }
    }
}

void Connection::cancelOnServer() {
    const std::unique_ptr<PGcancel, decltype(&PQfreeCancel)> request(PQgetCancel(m_handle), &PQfreeCancel);
    std::array<char, 256> ignored{};
    PQcancel(request.get(), ignored.data(), ignored.size());
}

} // namespace readerdesk::store
