#include "models/domain/source/vocabulary.h"

#include "models/core/text.h"

namespace readerdesk {

IgnoreReason Vocabulary::ignoreReason(const QString& reason) const {
    const auto known = ignoreReasons.constFind(reason);
    return known != ignoreReasons.cend() ? *known
                                         : IgnoreReason{.explanation = Tr::tr("Its reason was “%1”.").arg(reason)};
}

ReaderId Vocabulary::readerNamedIn(const QJsonObject& metadata) const {
    for (const QString& key : readerMetadataKeys) {
        if (const QString id = metadata[key].toString().trimmed(); !id.isEmpty()) {
            return ReaderId(id.toLower());
        }
    }
    return {};
}

} // namespace readerdesk
