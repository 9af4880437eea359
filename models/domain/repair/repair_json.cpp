#include "models/domain/repair/repair_json.h"

namespace readerdesk {

QJsonObject toJson(const Change& change) {
    return {{"subscription", change.subscriptionId},
            {"kind", codeOf(change.kind)},
            {"reason_code", change.reasonCode},
            {"cause", textOrNull(change.cause)},
            {"before", change.before ? change.before->state.toJson() : QJsonValue()},
            {"after", change.after.toJson()}};
}

QJsonObject toJson(const Hold& hold, const QString& message) {
    QJsonObject json{
        {"subscription", hold.subscriptionId}, {"reason_code", codeOf(hold.reason())}, {"message", message}};
    if (hold.change) {
        json["change"] = toJson(*hold.change);
    }
    return json;
}

QJsonObject toJson(const Reader& reader) {
    return {{"id", reader.id.text()},
            {"email", textOrNull(reader.email)},
            {"account_id", textOrNull(reader.accountId)},
            {"stripe_customer", textOrNull(reader.customerId)}};
}

QJsonValue textOrNull(const QString& text) {
    return text.isEmpty() ? QJsonValue() : text;
}

} // namespace readerdesk
