#pragma once

#include <QStringList>

namespace readerdesk {

/// The one of `known` that `typed` most likely stands for, or nothing if none is close.
QString closestSpelling(const QString& typed, const QStringList& known);

} // namespace readerdesk
