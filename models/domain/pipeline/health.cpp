#include "models/domain/pipeline/health.h"

#include <algorithm>

namespace readerdesk {
namespace {

HealthState pipelineState(const HealthFacts& facts) {
    using enum HealthState;
    if (facts.endpoint && !facts.endpoint->enabled) {
        return NotDelivering;
    }
    if (facts.probeGave(Probe::noSecret)) {
        return Unconfigured;
    }
    if (facts.mostAreMissing()) {
        return facts.probeGave(Probe::refused) ? Refusing : NotDelivering;
    }
    if (facts.counts.mostHadNoEffect()) {
        return NotActing;
    }
    if (!facts.lastHour) {
        return Unverified;
    }
    return facts.lastHour->forUs() == 0 ? Quiet : Healthy;
}

Suspect suspectOf(const HealthFacts& facts) {
    using enum Suspect;
    if (!facts.mostAreMissing() || !facts.endpoint->enabled || facts.probeGave(Probe::noSecret)) {
        return None;
    }
    const HourOfEvents& hour = *facts.lastHour;
    if (2 * hour.missingUnsent > hour.missing) {
        return Unsubscribed;
    }
    if (facts.lastPing && facts.lastPing->wentThrough() && facts.lastPing->receivedAt > hour.lastMiss) {
        return Mended;
    }
    if (!facts.probeGave(Probe::refused)) {
        return Unreachable;
    }
    if (2 * hour.missingDelivered > hour.missing) {
        return Intermediary;
    }
    return isOffBy(facts.clocks.endpoint, signatureTolerance) ? Clock : Secret;
}

} // namespace

qint64 Health::count(CheckResult result) const {
    return std::ranges::count(checks, result, &HealthCheck::result);
}

CheckResult Health::result(CheckKind kind) const {
    return std::ranges::find(checks, kind, &HealthCheck::kind)->result;
}

Tone Health::tone() const {
    if (count(CheckResult::Problem) > 0) {
        return Tone::Problem;
    }
    if (count(CheckResult::Warning) + count(CheckResult::NotChecked) > 0) {
        return Tone::Warning;
    }
    return state == HealthState::Healthy ? Tone::Good : Tone::Neutral;
}

Health assessHealth(const HealthFacts& facts, const Vocabulary& vocabulary) {
    Health health{.facts = facts, .state = pipelineState(facts), .suspect = suspectOf(facts)};
    if (facts.endpoint) {
        health.typesLacking = typesLacking(*facts.endpoint, vocabulary);
    }
    for (const CheckKind kind : valuesOf<CheckKind>()) {
        health.checks.append({kind, resultOf(kind, facts, vocabulary)});
    }
    std::ranges::stable_sort(health.checks, std::greater(),
                             [](const HealthCheck& check) { return std::max(check.result, CheckResult::Note); });
    return health;
}

} // namespace readerdesk
