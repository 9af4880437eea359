#include "models/core/files.h"

#include "models/core/failure.h"
#include "models/core/text.h"

#include <QDir>
#include <QSaveFile>
#include <QStandardPaths>

namespace readerdesk {

void writeFile(const QString& path, const QByteArray& content) {
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size() || !file.commit()) {
        throw Failure(FailureCode::CannotWrite, Tr::tr("Could not write %1: %2.").arg(path, file.errorString()));
    }
}

QString resolvedPath(const QString& path, const QString& folder) {
    return QDir::cleanPath(path.startsWith(u"~/") ? QDir::home().filePath(path.mid(2))
                                                  : QDir(folder).absoluteFilePath(path));
}

QString logPath() {
    const QString given = qEnvironmentVariable("READERDESK_LOG");
    return given.isEmpty()
               ? QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/readerdesk/readerdesk.log"
               : resolvedPath(given, QDir::currentPath());
}

} // namespace readerdesk
