#include "models/settings/files.h"

#include "models/domain/failure.h"
#include "models/domain/text.h"

#include <QSaveFile>

namespace readerdesk {

void writeFile(const QString& path, const QByteArray& content) {
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size() || !file.commit()) {
        throw failed("cannot_write", Tr::tr("Could not write %1: %2.").arg(path, file.errorString()));
    }
}

} // namespace readerdesk
