#include "models/store/postgres/result.h"

#include "models/core/failure.h"
#include "models/core/text.h"

#include <QJsonDocument>

namespace readerdesk::store {

QByteArrayView Row::cell(const char* column) const {
    const qsizetype field = m_cells->columns.lastIndexOf(QByteArrayView(column));
    if (field < 0) {
        throw Failure(FailureCode::BadProfile,
                      Tr::tr("A query gave no column “%1”. If you use your own source profile, keep every "
                             "result column of the built-in one.")
                          .arg(column));
    }
    const qsizetype place = m_index * m_cells->columns.size() + field;
    const qsizetype start = m_cells->bounds[place];
    const qsizetype end = m_cells->bounds[place + 1];
    return start == end ? QByteArrayView() : QByteArrayView(m_cells->text).sliced(start, end - start - 1);
}

bool Row::has(const char* column) const {
    return m_cells->columns.contains(QByteArrayView(column));
}

bool Row::isNull(const char* column) const {
    return cell(column).isNull();
}

QByteArray Row::bytes(const char* column) const {
    return cell(column).toByteArray();
}

QString Row::text(const char* column) const {
    return QString::fromUtf8(cell(column));
}

qint64 Row::integer(const char* column) const {
    return cell(column).toLongLong();
}

bool Row::flag(const char* column) const {
    return cell(column).startsWith('t');
}

MaybeInstant Row::instant(const char* column) const {
    return isNull(column) ? std::nullopt : parseInstant(text(column));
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
