#pragma once

#include "models/domain/time.h"

#include <QStringList>

// Small turns of phrase that the window's texts share.
namespace readerdesk {

/// "12,400"
QString numberText(qint64 number);

/// With a capital first letter.
QString sentenceCase(const QString& text);

/// momentText(), which says so when it is in UTC.
QString zonedMomentText(Instant instant, Zone zone);

/// "3 applied, 1 not arrived", in the order of first appearance.
QString tallyText(const QStringList& words);

/// For reading at a glance: without the ids in brackets, and with other subscription ids shortened.
QString withoutLongIds(QString text);

/// Without empty texts and repeats.
QStringList distinct(QStringList texts);

} // namespace readerdesk
