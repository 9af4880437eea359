#include "models/wording/phrases.h"

#include "models/core/text.h"

#include <QRegularExpression>

namespace readerdesk {

QString numberText(qint64 number) {
    return counted(number, "%1", "%1");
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

QString withoutLongIds(QString text) {
    static const QRegularExpression bracketed(R"( \((evt|sub)_\w+\))");
    static const QRegularExpression subscription(R"((subscription )?\bsub_\w{6,}(\w{6})\b)");
    const bool opensWithOne = subscription.match(text).capturedStart() == 0;
    text.remove(bracketed).replace(subscription, Tr::tr("subscription …%1").arg("\\2"));
    return opensWithOne ? sentenceCase(text) : text;
}

} // namespace readerdesk
