#include "app/cli/output.h"

#include "models/core/text.h"

#include <QRegularExpression>

namespace readerdesk::cli {

QString readerLine(const Reader& reader) {
    QStringList parts = {reader.email, reader.customerId, reader.id.text()};
    parts.removeAll(QString());
    return parts.join(" · ");
}

QString columnsText(const QList<QStringList>& rows, const QString& indent) {
    QList<qsizetype> widths;
    for (const QStringList& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (qsizetype column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], row[column].size());
        }
    }
    QStringList lines;
    for (const QStringList& row : rows) {
        QString line = indent;
        for (qsizetype column = 0; column < row.size(); ++column) {
            line += column + 1 < row.size() ? row[column].simplified().leftJustified(widths[column] + 2)
                                            : row[column].simplified();
        }
        lines.append(line);
    }
    return lines.join('\n');
}

QStringList noteLines(const QStringList& sentences) {
    QStringList lines;
    for (const QString& sentence : sentences) {
        lines.append(Tr::tr("Note: %1").arg(sentence));
    }
    return lines;
}

QString previewLine(const std::optional<Failure>& blocked) {
    return Tr::tr("This is a preview; nothing was done. %1")
        .arg(blocked ? blocked->message : Tr::tr("To do it, add --yes --reason TEXT."));
}

QString printable(QString text) {
    static const QRegularExpression control("[^\\P{Cc}\\n\\t]|[\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}]");
    return text.replace(control, QString(QChar::ReplacementCharacter));
}

QString accessLine(bool before, bool after) {
    const auto word = [](bool access) { return access ? Tr::tr("yes") : Tr::tr("no"); };
    return Tr::tr("Access before: %1. After: %2.").arg(word(before), word(after));
}

} // namespace readerdesk::cli
