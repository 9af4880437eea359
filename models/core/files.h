#pragma once

#include <QString>

namespace readerdesk {

/// Replaces the file with all of `content`, or leaves it as it was. Throws Failure `cannot_write`.
void writeFile(const QString& path, const QByteArray& content);

/// The absolute form of a path that may start with ~/, or be relative to `folder`.
QString resolvedPath(const QString& path, const QString& folder);

/// READERDESK_LOG, or else a file in the user's data folder.
QString logPath();

} // namespace readerdesk
