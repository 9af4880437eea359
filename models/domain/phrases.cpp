#include "models/domain/phrases.h"

#include "models/domain/text.h"

namespace readerdesk {

QString sentenceCase(const QString& text) {
    return text.left(1).toUpper() + text.mid(1);
}

QString zonedMomentText(Instant instant, Zone zone) {
    return zone == Zone::Utc ? Tr::tr("%1 UTC").arg(momentText(instant, zone)) : momentText(instant, zone);
}

QString tallyText(const QStringList& words) {
    QStringList parts;
    for (const QString& word : distinct(words)) {
        parts << Tr::tr("%1 %2").arg(QString::number(words.count(word)), word);
    }
    return parts.join(", ");
}

QStringList distinct(QStringList texts) {
    texts.removeAll(QString());
    texts.removeDuplicates();
    return texts;
}

} // namespace readerdesk
