#include "models/core/text.h"

#include <QLocale>
#include <QRegularExpression>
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

QString fillPlaceholders(const QString& text, const std::function<QString(const QString&)>& valueOf) {
    static const QRegularExpression placeholder(R"(\{([^{}]*)\})");
    QString filled;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : placeholder.globalMatch(text)) {
        filled += text.mid(copied, match.capturedStart() - copied) + valueOf(match.captured(1).trimmed());
        copied = match.capturedEnd();
    }
    return filled + text.mid(copied);
}

} // namespace readerdesk
