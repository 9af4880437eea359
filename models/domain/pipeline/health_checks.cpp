#include "models/domain/pipeline/health_checks.h"

#include "models/core/text.h"

namespace readerdesk {
namespace {

CheckResult arrivalsResult(const std::optional<HourOfEvents>& hour) {
    using enum CheckResult;
    if (!hour) {
        return NotChecked;
    }
    if (hour->missing > 0) {
        return hour->mostAreMissing() ? Problem : Warning;
    }
    return hour->arrived() > 0 ? Fine : Note;
}

CheckResult probeResult(const HealthFacts& facts) {
    using enum CheckResult;
    if (!facts.probe) {
        return NotChecked;
    }
    if (facts.probeReachedSite()) {
        return facts.site.traits.unsignedAnswers.isEmpty() ? Note : Fine;
    }
    return facts.probeFoundNoSecret() || facts.mostAreMissing() ? Problem : Warning;
}

CheckResult endpointResult(const std::optional<Endpoint>& endpoint) {
    using enum CheckResult;
    if (!endpoint) {
        return NotChecked;
    }
    return endpoint->enabled ? Fine : Problem;
}

CheckResult eventTypesResult(const std::optional<Endpoint>& endpoint, const Vocabulary& vocabulary) {
    using enum CheckResult;
    if (!endpoint) {
        return NotChecked;
    }
    return typesLacking(*endpoint, vocabulary).isEmpty() ? Fine : Problem;
}

CheckResult pingResult(const HealthFacts& facts) {
    using enum CheckResult;
    if (!facts.lastPing) {
        return Note;
    }
    if (!facts.lastPing->wentThrough()) {
        return Warning;
    }
    // A ping from before the last lost event proves nothing about now.
    return facts.lastHour && facts.lastHour->lastMiss > facts.lastPing->receivedAt ? Note : Fine;
}

/// Never a problem: neither clock need be the one that the site checks signatures by.
CheckResult clocksResult(const ClockOffsets& clocks) {
    using enum CheckResult;
    if (!clocks.endpoint && !clocks.database) {
        return NotChecked;
    }
    return isOffBy(clocks.endpoint, notableSkew) || isOffBy(clocks.database, notableSkew) ? Warning : Fine;
}

CheckResult apiVersionResult(const HealthFacts& facts) {
    using enum CheckResult;
    const QString version = deliveredApiVersion(facts);
    if (version.isEmpty()) {
        return facts.endpoint ? Note : NotChecked;
    }
    const PeriodFrom unserved = version >= firstVersionWithItemPeriods ? PeriodFrom::TopLevel : PeriodFrom::Items;
    return facts.site.traits.periodFrom == unserved ? Warning : Fine;
}

CheckResult countedResult(qint64 all, qint64 amiss) {
    using enum CheckResult;
    if (amiss > 0) {
        return Warning;
    }
    return all > 0 ? Fine : Note;
}

CheckResult effectResult(const HealthFacts& facts) {
    if (!hasFullLog(facts.site) && !facts.lastHour) {
        return CheckResult::NotChecked;
    }
    return facts.mostHadNoEffect() ? CheckResult::Problem : countedResult(facts.judged(), facts.withoutEffect());
}

bool isWhole(const PriceSurvey& survey) {
    return survey.whyUnlisted.isEmpty() && survey.uncounted().isEmpty();
}

CheckResult pricesResult(const PriceSurvey& survey, const QList<UnplannedPrice>& found, CheckResult ifAny) {
    if (!found.isEmpty()) {
        return ifAny;
    }
    return isWhole(survey) ? CheckResult::Fine : CheckResult::NotChecked;
}

CheckResult runsResult(const HealthFacts& facts) {
    using enum CheckResult;
    if (!facts.runs) {
        return NotChecked;
    }
    if (facts.runs->lastRun && facts.now - *facts.runs->lastRun <= longestTimeBetweenRuns) {
        return Fine;
    }
    return facts.runs->links + facts.runs->openRepairs + facts.runs->courtesies +
                       countLedByUnplannedPrice(facts.prices) >
                   0
               ? Problem
               : Note;
}

} // namespace

Tone toneOf(CheckResult result) {
    switch (result) {
    case CheckResult::Fine: return Tone::Good;
    case CheckResult::Note: return Tone::Neutral;
    case CheckResult::NotChecked:
    case CheckResult::Warning: return Tone::Warning;
    case CheckResult::Problem: break;
    }
    return Tone::Problem;
}

bool hasPlansToCheck(const Vocabulary& vocabulary) {
    return vocabulary.traits.needsPlan && !vocabulary.unreadable.contains("plans");
}

bool appliesTo(CheckKind check, const HealthFacts& facts) {
    const Vocabulary& site = facts.site;
    switch (check) {
    case CheckKind::Account: return !facts.otherAccount.isEmpty();
    case CheckKind::Ping: return hasFullLog(site);
    case CheckKind::ApiVersion: return site.traits.writesFrom != WritesFrom::FreshRead;
    case CheckKind::Outcomes: return site.traits.log != EventLog::None;
    case CheckKind::Outbox: return site.hasOutbox;
    case CheckKind::Periods: return site.stores.contains(Field::PeriodEnd);
    case CheckKind::PaidPrices:
    case CheckKind::UnsoldPrices: return hasPlansToCheck(site);
    case CheckKind::Sight: return !hasFullLog(site) || !site.unreadable.isEmpty();
    case CheckKind::Rule: return facts.ruleIsAssumed && !site.words.ruleAdvice.isEmpty();
    default: return true;
    }
}

CheckResult resultOf(CheckKind check, const HealthFacts& facts) {
    using enum CheckResult;
    const PipelineCounts& counts = facts.counts;
    const OutcomeCounts& day = counts.lastDay;
    switch (check) {
    case CheckKind::Arrivals: return arrivalsResult(facts.lastHour);
    case CheckKind::Probe: return probeResult(facts);
    case CheckKind::Endpoint: return endpointResult(facts.endpoint);
    case CheckKind::Account: return Warning;
    case CheckKind::EventTypes: return eventTypesResult(facts.endpoint, facts.site);
    case CheckKind::Ping: return pingResult(facts);
    case CheckKind::Clocks: return clocksResult(facts.clocks);
    case CheckKind::ApiVersion: return apiVersionResult(facts);
    case CheckKind::Effect: return effectResult(facts);
    case CheckKind::Outcomes: return countedResult(day.total(), day.failed + day.unprocessed);
    case CheckKind::Outbox: return countedResult(counts.outboxRows, counts.handledWithoutOutbox);
    case CheckKind::Periods: return counts.nullPeriods > 0 ? Warning : Fine;
    case CheckKind::PaidPrices: return pricesResult(facts.prices, facts.prices.paid(), Problem);
    case CheckKind::UnsoldPrices: return pricesResult(facts.prices, facts.prices.unsold(), Warning);
    case CheckKind::Runs: return runsResult(facts);
    case CheckKind::Sight: return facts.site.unreadable.isEmpty() ? Note : NotChecked;
    case CheckKind::Rule: return Note;
    }
    return NotChecked;
}

QStringList typesLacking(const Endpoint& endpoint, const Vocabulary& vocabulary) {
    QStringList lacking = neededTypes(vocabulary);
    lacking.removeIf([&](const QString& type) { return endpoint.subscribesTo(type); });
    return lacking;
}

QString deliveredApiVersion(const HealthFacts& facts) {
    return distinct({facts.endpoint.value_or(Endpoint()).apiVersion, facts.lastHour.value_or(HourOfEvents()).apiVersion,
                     facts.counts.lastApiVersion})
        .value(0);
}

bool isOffBy(std::optional<Duration> offset, Duration limit) {
    return offset && std::chrono::abs(*offset) > limit;
}

qint64 countLedByUnplannedPrice(const PriceSurvey& survey) {
    qint64 count = 0;
    for (const UnplannedPrice& price : survey.prices) {
        count += price.leading;
    }
    return count;
}

} // namespace readerdesk
