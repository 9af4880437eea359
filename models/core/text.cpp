#include "models/core/text.h"

#include <QLocale>
#include <QTranslator>

namespace readerdesk {

namespace {

void speakEnglish() {
    QLocale::setDefault(QLocale::English);
    auto* singulars = new QTranslator(QCoreApplication::instance());
    if (singulars->load(":/english.qm")) {
        QCoreApplication::installTranslator(singulars);
    }
}

} // namespace

Q_COREAPP_STARTUP_FUNCTION(speakEnglish)

QStringList distinct(QStringList texts) {
    texts.removeAll(QString());
    texts.removeDuplicates();
    return texts;
}

} // namespace readerdesk
