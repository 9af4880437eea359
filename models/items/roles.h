#pragma once

#include "models/core/text.h"
#include "models/core/tone.h"

#include <QVariant>

namespace readerdesk::items {

/// A cell's Tone. ui::ToneDelegate draws it as an icon and a colour.
constexpr int toneRole = Qt::UserRole + 1;
/// Where a model's own roles begin.
constexpr int firstOwnRole = Qt::UserRole + 100;

/// For Qt::ToolTipRole and setToolTip(), which would otherwise read the text as HTML. Long text is cut.
QString plainToolTip(const QString& text);

} // namespace readerdesk::items

Q_DECLARE_METATYPE(readerdesk::Tone)
