#include "models/wording/phrases.h"

#include "models/core/text.h"

#include <QLocale>

namespace readerdesk {

QString numberText(qint64 number) {
    return QLocale().toString(number);
}

QString sentenceCase(const QString& text) {
    return text.left(1).toUpper() + text.mid(1);
}

QString tallyText(const QStringList& words) {
    QStringList parts;
    for (const QString& word : distinct(words)) {
        parts << Tr::tr("%1 %2").arg(QString::number(words.count(word)), word);
    }
    return parts.join(", ");
}

} // namespace readerdesk
