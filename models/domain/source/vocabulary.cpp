#include "models/domain/source/vocabulary.h"

namespace readerdesk {

ReaderId Vocabulary::readerNamedIn(const QJsonObject& metadata) const {
    for (const QString& key : readerMetadataKeys) {
        if (const QString id = metadata[key].toString().trimmed(); !id.isEmpty()) {
            return ReaderId(idsAreUuids ? id.toLower() : id);
        }
    }
    return {};
}

bool hadNoEffect(const WebhookRow& row, bool hasOutboxRow, const Vocabulary& vocabulary) {
    const bool harmless = row.outcome == Outcome::Ignored && vocabulary.ignoreReason(row.reason).harmless;
    const bool unrecorded = row.outcome == Outcome::Handled && !vocabulary.hasOutbox;
    return vocabulary.actsOn(row.event.type) && !hasOutboxRow && !harmless && !unrecorded;
}

} // namespace readerdesk
