#include "models/domain/timeline/outbox_json.h"

namespace readerdesk {

QJsonObject outboxFieldsJson(const OutboxRow& row) {
    QJsonObject json{{"id", row.id},
                     {"type", row.type},
                     {"subject", row.subject},
                     {"time", isoText(row.eventTime)},
                     {"created_at", isoText(row.createdAt)},
                     {"published", row.publishingKnown ? QJsonValue(row.publishedAt.has_value()) : QJsonValue()},
                     {"attempts", row.attempts ? QJsonValue(*row.attempts) : QJsonValue()}};
    if (row.publishingKnown) {
        json.insert("published_at", isoJson(row.publishedAt));
    }
    return json;
}

} // namespace readerdesk
