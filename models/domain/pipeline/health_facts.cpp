#include "models/domain/pipeline/health_facts.h"

#include "models/domain/source/evidence.h"

namespace readerdesk {

Probe::Reading Probe::readBy(const Traits& traits) const {
    if (status == 0) {
        return Reading::NoAnswer;
    }
    if (traits.unsignedAnswers.contains(status)) {
        return Reading::Usual;
    }
    if (status == traits.noSecretAnswer) {
        return Reading::NoSecret;
    }
    const bool refuses = QList{400, 401, 403, 422, 500}.contains(status);
    return traits.unsignedAnswers.isEmpty() && refuses ? Reading::Plausible : Reading::Unexpected;
}

bool HealthFacts::probeReachedSite() const {
    const Probe::Reading reading = probe.value_or(Probe()).readBy(site.traits);
    return reading == Probe::Reading::Usual || reading == Probe::Reading::Plausible;
}

qint64 HealthFacts::judged() const {
    return hasFullLog(site) ? counts.actedOn : lastHour.value_or(HourOfEvents()).compared;
}

qint64 HealthFacts::withoutEffect() const {
    return hasFullLog(site) ? counts.noEffect : lastHour.value_or(HourOfEvents()).lackingEffect;
}

bool HealthFacts::mostHadNoEffect() const {
    // Without a full log one or two may be what the site leaves out on purpose, such as another product.
    const qint64 fewest = hasFullLog(site) ? 1 : 3;
    return withoutEffect() >= fewest && 2 * withoutEffect() > judged();
}

} // namespace readerdesk
