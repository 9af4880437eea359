#include "models/core/files.h"

#include "models/core/failure.h"
#include "models/core/platform.h"
#include "models/core/text.h"

#include <QDir>
#include <QStandardPaths>
#include <algorithm>
#include <filesystem>

namespace readerdesk {
namespace {

constexpr QFile::Permissions ownerReadsAndWrites = QFile::ReadOwner | QFile::WriteOwner;

Failure cannotWrite(const QString& path, const QString& why) {
    return {FailureCode::CannotWrite, Tr::tr("Could not write %1: %2.").arg(QDir::toNativeSeparators(path), why)};
}

/// Where a write to `path` lands. A link leads there even while its target does not exist.
std::filesystem::path destinationOf(const QString& path) {
    constexpr int mostLinks = 128;
    QFileInfo file(path);
    for (int followed = 0; followed < mostLinks && file.isSymLink(); ++followed) {
        file.setFile(file.symLinkTarget());
    }
    std::error_code unreachable;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(file.filePath().toStdU16String(), unreachable),
                                             unreachable);
}

} // namespace

FileWriter::FileWriter(const QString& path, Audience audience) : m_file(path) {
    if (const QFileInfo old(path); old.exists() && !old.isFile()) {
        throw cannotWrite(path, Tr::tr("It is a folder, a device or a pipe"));
    }
    require(m_file.open(QIODevice::WriteOnly));
    // A newer Qt's commit() restores the old file's permissions, unless it was told others. This fails only where the
    // file system has none, as on a memory stick.
    const bool isPrivate = audience == Audience::Owner;
    m_file.setPermissions(isPrivate ? ownerReadsAndWrites : ownerReadsAndWrites | QFile::ReadGroup | QFile::ReadOther);
    if (isPrivate) {
        platform::restrictToOwner(m_file.handle());
    }
}

void FileWriter::write(const QByteArray& part) {
    require(m_file.write(part) == part.size());
}

void FileWriter::commit() {
    // Qt 6.4's commit() overlooks a last flush that fails, and puts the truncated file in place.
    require(m_file.flush() && m_file.commit());
}

void FileWriter::require(bool succeeded) const {
    if (!succeeded) {
        throw cannotWrite(m_file.fileName(), m_file.errorString());
    }
}

void writeFile(const QString& path, const QByteArray& content, Audience audience) {
    FileWriter file(path, audience);
    file.write(content);
    file.commit();
}

void makePrivateFolder(const QString& path) {
    const QFileInfo folder(path);
    if (folder.exists()) {
        return;
    }
    if (folder.absolutePath() != path) {
        makePrivateFolder(folder.absolutePath());
    }
    if (!QDir().mkdir(path, ownerReadsAndWrites | QFile::ExeOwner)) {
        throw cannotWrite(path, Tr::tr("The folder cannot be made"));
    }
}

bool isSameFile(const QString& one, const QString& other) {
    std::error_code absent;
    const std::filesystem::path destination = destinationOf(one);
    return (!destination.empty() && destination == destinationOf(other)) ||
           std::filesystem::equivalent(one.toStdU16String(), other.toStdU16String(), absent);
}

void requireExportable(const QString& path, const QStringList& ownFiles) {
    const auto isThat = [&](const QString& file) { return isSameFile(path, file); };
    // Profiles and configurations that are not in use just now are known by their ending.
    const bool isToml = QFileInfo(path).canonicalFilePath().endsWith(u".toml", Qt::CaseInsensitive);
    if (isToml || isThat(logPath()) || std::ranges::any_of(ownFiles, isThat)) {
        throw wrongUsage(Tr::tr("%1 holds settings, a secret, the metrics or the log, and an export would replace it. "
                                "Choose another name.")
                             .arg(QDir::toNativeSeparators(path)));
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
