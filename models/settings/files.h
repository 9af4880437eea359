#pragma once

#include <QString>

namespace readerdesk {

/// Replaces the file with all of `content`, or leaves it as it was. Throws Failure `cannot_write`.
void writeFile(const QString& path, const QByteArray& content);

} // namespace readerdesk
