#include "models/domain/pipeline/health.h"

#include <algorithm>

namespace readerdesk {
namespace {

HealthState pipelineState(const HealthFacts& facts) {
    using enum HealthState;
    if (facts.endpoint && !facts.endpoint->enabled) {
        return NotDelivering;
    }
    if (facts.probeFoundNoSecret()) {
        return Unconfigured;
    }
    if (facts.mostAreMissing()) {
        return facts.probeReachedSite() ? Refusing : NotDelivering;
    }
    if (facts.mostHadNoEffect()) {
        return NotActing;
    }
    if (!facts.lastHour) {
        return Unverified;
    }
    return facts.lastHour->forUs() == 0 ? Quiet : Healthy;
}

Suspect suspectOf(const HealthFacts& facts) {
    using enum Suspect;
    if (!facts.mostAreMissing() || !facts.endpoint->enabled || facts.probeFoundNoSecret()) {
        return None;
    }
    const HourOfEvents& hour = *facts.lastHour;
    if (2 * hour.missingUnsent > hour.missing) {
        return Unsubscribed;
    }
    if (facts.lastPing && facts.lastPing->wentThrough() && facts.lastPing->receivedAt > hour.lastMiss) {
        return Mended;
    }
    if (!facts.probeReachedSite()) {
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

std::optional<CheckResult> Health::result(CheckKind kind) const {
    const auto check = std::ranges::find(checks, kind, &HealthCheck::kind);
    return check == checks.end() ? std::nullopt : std::optional(check->result);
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

Health assessHealth(const HealthFacts& facts) {
    Health health{.facts = facts, .state = pipelineState(facts), .suspect = suspectOf(facts)};
    if (facts.endpoint) {
        health.typesLacking = typesLacking(*facts.endpoint, facts.site);
    }
    for (const CheckKind kind : valuesOf<CheckKind>()) {
        if (appliesTo(kind, facts)) {
            health.checks.append({kind, resultOf(kind, facts)});
        }
    }
    std::ranges::stable_sort(health.checks, std::greater(),
                             [](const HealthCheck& check) { return std::max(check.result, CheckResult::Note); });
    return health;
}

} // namespace readerdesk
