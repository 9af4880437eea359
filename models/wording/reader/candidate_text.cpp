#include "models/wording/reader/candidate_text.h"

#include "models/core/text.h"
#include "models/wording/money.h"
#include "models/wording/times.h"

namespace readerdesk {

QString candidateAccessText(const QJsonValue& candidate) {
    return candidate["has_access"].toBool() ? Tr::tr("has access") : Tr::tr("no access");
}

QString lastPaymentText(const QJsonValue& candidate, Zone zone) {
    const QJsonValue payment = candidate["last_payment"];
    if (const MaybeInstant at = instantFromJson(payment["at"])) {
        return Tr::tr("%1 on %2")
            .arg(moneyText(payment["amount"].toInteger(), payment["currency"].toString()), dayText(*at, zone));
    }
    return payment.isNull() ? Tr::tr("no payment") : Tr::tr("payment not checked");
}

} // namespace readerdesk
