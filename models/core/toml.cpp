#include "models/core/toml.h"

#include "models/core/failure.h"
#include "models/core/text.h"

#include <QDir>
#include <QFile>
#include <QTextStream>
#include <algorithm>

namespace readerdesk {
namespace {

constexpr qint64 longestToml = 1'000'000;
/// The parser recurses on each dot of a key, so an endless line would overflow the stack.
constexpr qsizetype longestTomlLine = 8000;

Failure tomlFailure(const QString& path, FailureCode code, const QString& message) {
    return {code, QDir::toNativeSeparators(path) + ": " + message};
}

} // namespace

QString readTomlText(const QString& path, FailureCode code) {
    QFile file(path);
    QString text = file.open(QIODevice::ReadOnly) ? QTextStream(&file).read(longestToml + 1) : QString();
    if (file.error() != QFile::NoError) {
        throw tomlFailure(path, code, Tr::tr("The file cannot be read: %1.").arg(file.errorString()));
    }
    return text;
}

toml::table parseToml(const QString& text, const QString& path, FailureCode code) {
    const QStringList lines = text.split('\n');
    if (text.size() > longestToml || std::ranges::max(lines, {}, &QString::size).size() > longestTomlLine) {
        throw tomlFailure(path, code,
                          Tr::tr("The file may hold at most %L1 characters, in lines of up to %L2.")
                              .arg(longestToml)
                              .arg(longestTomlLine));
    }
    try {
        return toml::parse(text.toStdString());
    } catch (const toml::parse_error& error) {
        const qsizetype line = error.source().begin.line;
        const QString written = lines.value(line - 1);
        // What the parser saw could be the start of a password.
        const QString why = written.contains(u'“') || written.contains(u'‘') || written.contains(u'”')
                                ? Tr::tr("It has curly quotes, where \" is needed")
                                : QString::fromUtf8(error.what()).section(", saw", 0, 0);
        throw tomlFailure(path, code, Tr::tr("It is not valid TOML, at line %1. %2.").arg(line).arg(why));
    }
}

} // namespace readerdesk
