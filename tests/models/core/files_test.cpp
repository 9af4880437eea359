#include "models/core/files.h"
#include "tests/support/runner.h"
#include "tests/support/thrown.h"

#include <QDir>
#include <QScopeGuard>
#include <QTemporaryDir>
#include <csignal>
#include <sys/resource.h>
#include <sys/stat.h>

using namespace readerdesk;
using namespace readerdesk::testing;

namespace {

QByteArray bytesIn(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QString modeOf(const QString& path) {
    struct stat status{};
    stat(QFile::encodeName(path).constData(), &status);
    return QString::number(status.st_mode & 0777, 8);
}

/// While `work` runs, no file can grow past a few bytes.
Thrown onAFullDisk(const std::function<void()>& work) {
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit full{4, usual.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &full);
    const auto restore = qScopeGuard([&] { setrlimit(RLIMIT_FSIZE, &usual); });
    return failureOf(work);
}

} // namespace

class FilesTest : public QObject {
    Q_OBJECT

private slots:
    void aFullDiskLeavesTheOldFileWhole() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("list.csv");
        writeFile(path, "yesterday's");
        for (const qsizetype size : {10, 1'000'000}) {
            QCOMPARE(onAFullDisk([&] { writeFile(path, QByteArray(size, 'x')); }).code, "cannot_write");
            QCOMPARE(bytesIn(path), "yesterday's");
            QCOMPARE(QDir(folder.path()).entryList(QDir::Files), QStringList{"list.csv"});
        }
    }

    void theAudienceDecidesTheModeWhateverWasThere() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("a/b/file");
        makePrivateFolder(folder.filePath("a/b"));
        QCOMPARE(modeOf(folder.filePath("a")) + modeOf(folder.filePath("a/b")), "700700");
        writeFile(path, "addresses");
        QCOMPARE(modeOf(path), "600");
        writeFile(path, "counts", Audience::Everyone);
        QCOMPARE(modeOf(path), "644");
        writeFile(path, "addresses");
        QCOMPARE(modeOf(path), "600");
    }

    void replacesOnlyOrdinaryFiles() {
        const QTemporaryDir folder;
        const QString pipe = folder.filePath("pipe");
        QCOMPARE(mkfifo(QFile::encodeName(pipe).constData(), 0600), 0);
        QCOMPARE(failureOf([&] { writeFile(pipe, "x"); }).code, "cannot_write");
        QCOMPARE(failureOf([&] { writeFile(folder.path(), "x"); }).code, "cannot_write");
    }

    void knowsOneFileByAllItsNames() {
        const QTemporaryDir folder;
        makePrivateFolder(folder.filePath("real"));
        QVERIFY(QFile::link("real", folder.filePath("alias")) && QFile::link("alias/a.csv", folder.filePath("link")));
        const QString path = folder.filePath("real/a.csv");
        for (const bool exists : {false, true}) {
            if (exists) {
                writeFile(path, "x");
            }
            for (const char* name : {"real/a.csv", "./real//a.csv", "real/../real/a.csv", "alias/a.csv", "link"}) {
                QVERIFY2(isSameFile(folder.filePath(name), path), name);
            }
            QVERIFY(isSameFile(QDir::current().relativeFilePath(path), path));
            QVERIFY(!isSameFile(folder.filePath("real/b.csv"), path));
        }
    }

    void anExportReplacesOnlyAnExport() {
        const QTemporaryDir folder;
        qputenv("READERDESK_LOG", folder.filePath("log").toUtf8());
        const auto outcome = [&](const QString& name) {
            writeFile(folder.filePath(name), "x");
            return failureOf([&] { requireExportable(folder.filePath(name), {folder.filePath("settings")}); }).code;
        };
        QCOMPARE(outcome("settings"), "usage");
        QCOMPARE(outcome("log"), "usage");
        QCOMPARE(outcome("unused-profile.toml"), "usage");
        QCOMPARE(outcome("yesterday.csv"), "none");
    }
};

READERDESK_TEST(FilesTest)
#include "files_test.moc"
