#pragma once

#include <QStringList>

namespace readerdesk {

/// How many letters must be added, dropped, replaced or swapped.
qsizetype editDistance(const QString& from, const QString& to);

/// The one of `known` that `typed` most likely stands for, or nothing if none is close.
QString closestSpelling(const QString& typed, const QStringList& known);

} // namespace readerdesk
