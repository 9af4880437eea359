#include "app/sandbox/postgres/database.h"

#include <QDateTime>
#include <QJsonDocument>
#include <QJsonObject>
#include <libpq-fe.h>
#include <vector>

namespace readerdesk::sandbox {
namespace {

enum class PgType : Oid {
    Bool = 16,
    Int8 = 20,
    Int2 = 21,
    Int4 = 23,
    Json = 114,
    Float8 = 701,
    Timestamp = 1114,
    TimestampTz = 1184,
    Numeric = 1700,
    Jsonb = 3802,
};

QByteArray parameterText(const QVariant& value) {
    switch (value.typeId()) {
    case QMetaType::QDateTime: return value.toDateTime().toUTC().toString(Qt::ISODateWithMs).toUtf8();
    case QMetaType::QJsonObject: return QJsonDocument(value.toJsonObject()).toJson(QJsonDocument::Compact);
    case QMetaType::QJsonArray: return QJsonDocument(value.toJsonArray()).toJson(QJsonDocument::Compact);
    case QMetaType::QStringList: {
        QStringList elements = value.toStringList();
        for (QString& element : elements) {
            element = '"' + element.replace('\\', "\\\\").replace('"', "\\\"") + '"';
        }
        return '{' + elements.join(',').toUtf8() + '}';
    }
    default: return value.toString().toUtf8();
    }
}

QVariant cellValue(const PGresult* result, int row, int column) {
    if (PQgetisnull(result, row, column) != 0) {
        return {};
    }
    const QByteArray text(PQgetvalue(result, row, column));
    switch (static_cast<PgType>(PQftype(result, column))) {
    case PgType::Bool: return text == "t";
    case PgType::Int2:
    case PgType::Int4:
    case PgType::Int8: return text.toLongLong();
    case PgType::Float8:
    case PgType::Numeric: return text.toDouble();
    case PgType::Json:
    case PgType::Jsonb:
        // QJsonDocument takes no bare scalar.
        return QJsonDocument::fromJson('[' + text + ']').array().at(0).toVariant();
    case PgType::Timestamp: return QDateTime::fromString(text + 'Z', Qt::ISODateWithMs);
    case PgType::TimestampTz: return QDateTime::fromString(text, Qt::ISODateWithMs).toUTC();
    }
    return QString::fromUtf8(text);
}

PGresult* executeStatement(PGconn* connection, const QByteArray& sql, const QVariantList& parameters) {
    if (parameters.isEmpty()) {
        return PQexec(connection, sql);
    }
    QByteArrayList texts;
    std::vector<const char*> values;
    for (const QVariant& parameter : parameters) {
        texts << parameterText(parameter);
        values.push_back(parameter.isNull() ? nullptr : texts.last().constData());
    }
    return PQexecParams(connection, sql, int(values.size()), nullptr, values.data(), nullptr, nullptr, 0);
}

} // namespace

Database::Database(const QString& url) : m_connection(PQconnectdb(url.toUtf8()), PQfinish) {
    PQsetNoticeProcessor(m_connection.get(), [](void*, const char*) {}, nullptr);
    prepareSession();
}

void Database::prepareSession() {
    if (PQstatus(m_connection.get()) != CONNECTION_OK) {
        throw SqlError(PQerrorMessage(m_connection.get()), {});
    }
    PQclear(PQexec(m_connection.get(), "set timezone = 'UTC'; set datestyle = 'ISO'; set client_encoding = 'UTF8'"));
}

void Database::reconnectIfClosed() {
    // The first read takes a stopping server's farewell, and the second meets the end of the stream.
    PQconsumeInput(m_connection.get());
    PQconsumeInput(m_connection.get());
    if (PQstatus(m_connection.get()) != CONNECTION_OK) {
        PQreset(m_connection.get());
        prepareSession();
    }
}

QList<QVariantMap> Database::run(const QString& sql, const QVariantList& parameters) {
    const std::lock_guard lock(m_mutex);
    reconnectIfClosed();
    const std::unique_ptr<PGresult, void (*)(PGresult*)> result(
        executeStatement(m_connection.get(), sql.toUtf8(), parameters), PQclear);
    const ExecStatusType status = PQresultStatus(result.get());
    if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK) {
        throw SqlError(QString::fromUtf8(PQerrorMessage(m_connection.get())) + "in: " + sql.left(300),
                       PQresultErrorField(result.get(), PG_DIAG_SQLSTATE));
    }
    QList<QVariantMap> rows(PQntuples(result.get()));
    for (int row = 0; row < rows.size(); ++row) {
        for (int column = 0; column < PQnfields(result.get()); ++column) {
            rows[row].insert(PQfname(result.get(), column), cellValue(result.get(), row, column));
        }
    }
    return rows;
}

QVariantMap Database::row(const QString& sql, const QVariantList& parameters) {
    return run(sql, parameters).value(0);
}

QVariant Database::value(const QString& sql, const QVariantList& parameters) {
    const QVariantMap first = row(sql, parameters);
    return first.isEmpty() ? QVariant() : first.first();
}

QStringList Database::column(const QString& sql, const QVariantList& parameters) {
    QStringList values;
    for (const QVariantMap& each : run(sql, parameters)) {
        values << each.first().toString();
    }
    return values;
}

QJsonArray Database::json(const QString& sql, const QVariantList& parameters) {
    QJsonArray rows;
    for (const QVariantMap& each : run(sql, parameters)) {
        rows << QJsonObject::fromVariantMap(each);
    }
    return rows;
}

QString Database::quoted(QString name) {
    return '"' + name.replace('"', "\"\"") + '"';
}

} // namespace readerdesk::sandbox
