#include "models/domain/vocabulary.h"

#include "models/domain/text.h"

namespace readerdesk {

IgnoreReason Vocabulary::ignoreReason(const QString& reason) const {
    const auto known = ignoreReasons.constFind(reason);
    return known != ignoreReasons.cend() ? *known
                                         : IgnoreReason{.explanation = Tr::tr("Its reason was “%1”.").arg(reason)};
}

QString Vocabulary::readerNamedIn(const QJsonObject& metadata) const {
    for (const QString& key : readerMetadataKeys) {
        if (const QString id = metadata[key].toString().trimmed(); !id.isEmpty()) {
            return id.toLower();
        }
    }
    return {};
}

} // namespace readerdesk
