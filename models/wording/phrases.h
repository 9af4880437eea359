#pragma once

#include "models/core/time.h"

#include <QStringList>

// Small turns of phrase that the window's texts share.
namespace readerdesk {

/// "12,400"
QString numberText(qint64 number);

/// With a capital first letter.
QString sentenceCase(const QString& text);

/// "3 applied, 1 not arrived", in the order of first appearance.
QString tallyText(const QStringList& words);

} // namespace readerdesk
