#pragma once

#include <QFile>
#include <stdexcept>

namespace readerdesk::sandbox {

/// A file of resources/sandbox.
inline QByteArray sandboxResource(const QString& name) {
    QFile file(":/sandbox/" + name);
    if (!file.open(QIODevice::ReadOnly)) {
        throw std::runtime_error("No sandbox resource " + name.toStdString());
    }
    return file.readAll();
}

inline void writeFile(const QString& path, const QByteArray& content, QIODevice::OpenMode mode = QIODevice::WriteOnly) {
    QFile file(path);
    if (!file.open(mode) || file.write(content) != content.size()) {
        throw std::runtime_error(QString("Cannot write %1: %2").arg(path, file.errorString()).toStdString());
    }
}

} // namespace readerdesk::sandbox
