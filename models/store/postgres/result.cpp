#include "models/store/postgres/result.h"

#include "models/core/failure.h"
#include "models/core/text.h"

#include <QJsonDocument>
#include <libpq-fe.h>

namespace readerdesk::store {

int Row::position(const char* column) const {
    for (int field = PQnfields(m_result.get()) - 1; field >= 0; --field) {
        if (qstrcmp(PQfname(m_result.get(), field), column) == 0) {
            return field;
        }
    }
    throw Failure(FailureCode::BadProfile,
                  Tr::tr("A query gave no column “%1”. If you use your own source profile, keep every "
                         "result column of the built-in one.")
                      .arg(column));
}

bool Row::has(const char* column) const {
    return PQfnumber(m_result.get(), column) >= 0;
}

bool Row::isNull(const char* column) const {
    return PQgetisnull(m_result.get(), m_index, position(column)) != 0;
}

QByteArray Row::bytes(const char* column) const {
    const int field = position(column);
    return {PQgetvalue(m_result.get(), m_index, field), PQgetlength(m_result.get(), m_index, field)};
}

QString Row::text(const char* column) const {
    return QString::fromUtf8(PQgetvalue(m_result.get(), m_index, position(column)));
}

qint64 Row::integer(const char* column) const {
    return bytes(column).toLongLong();
}

bool Row::flag(const char* column) const {
    return *PQgetvalue(m_result.get(), m_index, position(column)) == 't';
}

MaybeInstant Row::instant(const char* column) const {
    return parseInstant(text(column));
}

QJsonObject Row::object(const char* column) const {
    return QJsonDocument::fromJson(bytes(column)).object();
}

QJsonArray Row::array(const char* column) const {
    return QJsonDocument::fromJson(bytes(column)).array();
}

QStringList Row::texts(const char* column) const {
    QStringList texts;
    for (const auto& value : array(column)) {
        if (value.isString()) {
            texts.append(value.toString());
        }
    }
    return texts;
}

} // namespace readerdesk::store
