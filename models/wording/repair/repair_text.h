#pragma once

#include "models/domain/repair/caution.h"
#include "models/wording/source/fields.h"
#include "models/wording/voice.h"

namespace readerdesk {

QString changeText(const Change& change, const Catalogue& catalogue, Zone zone); ///< "Extend Digital until 23 Jan 2027"
/// Each field that the site stores.
QList<FieldChange> changeFields(const Change& change, const Catalogue& catalogue, Zone zone);
QString holdText(const Hold& hold, const Voice& voice);
QStringList cautionTexts(const QList<Caution>& cautions);

} // namespace readerdesk
