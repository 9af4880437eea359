#pragma once

#include <QSaveFile>
#include <QStringList>

namespace readerdesk {

/// Who may read a file. Only what holds nothing but counts is for everyone.
enum class Audience { Owner, Everyone };

/// Writes a file in parts. The old file stays whole until commit() returns. All throw Failure `cannot_write`.
class FileWriter {
public:
    explicit FileWriter(const QString& path, Audience audience = Audience::Owner);

    void write(const QByteArray& part);
    void commit();

private:
    void require(bool succeeded) const;

    QSaveFile m_file;
};

/// Replaces the file with all of `content`, or leaves it as it was. Throws Failure `cannot_write`.
void writeFile(const QString& path, const QByteArray& content, Audience audience = Audience::Owner);

/// Makes those of the path's folders that are missing, for their owner alone. Throws Failure `cannot_write`.
void makePrivateFolder(const QString& path);

/// Whether writing to either would write the same file, by whatever links and spellings. Neither need exist.
bool isSameFile(const QString& one, const QString& other);

/// Throws wrongUsage() if an export to `path` would replace one of `ownFiles`, the log, or any TOML file.
void requireExportable(const QString& path, const QStringList& ownFiles);

/// The absolute form of a path that may start with ~/, or be relative to `folder`.
QString resolvedPath(const QString& path, const QString& folder);

/// READERDESK_LOG, or else a file in the user's data folder.
QString logPath();

} // namespace readerdesk
