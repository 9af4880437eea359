#include "models/core/text.h"

#include <QLocale>

namespace readerdesk {

QString counted(qint64 number, const QString& one, const QString& many) {
    return QString(number == 1 ? one : many).replace("%1", QLocale(QLocale::English).toString(number));
}

QStringList distinct(QStringList texts) {
    texts.removeAll(QString());
    texts.removeDuplicates();
    return texts;
}

} // namespace readerdesk
