#pragma once

#include "models/domain/repair/comparison.h"

#include <QJsonArray>

// Changes and holds as commands print them and as the ledger keeps them.
namespace readerdesk {

QJsonObject toJson(const Change& change);
QJsonObject toJson(const Hold& hold, const QString& message);
QJsonObject toJson(const Reader& reader);

template <typename T>
QJsonArray toJsonArray(const QList<T>& values) {
    QJsonArray array;
    for (const T& value : values) {
        array.append(toJson(value));
    }
    return array;
}

/// Null where there is no text.
QJsonValue textOrNull(const QString& text);

} // namespace readerdesk
