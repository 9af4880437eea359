#pragma once

#include "models/core/tone.h"
#include "models/domain/pipeline/health_facts.h"
#include "models/domain/source/evidence.h"
#include "models/domain/stripe/api_version.h"

namespace readerdesk {

/// In the runbook's order.
enum class CheckKind {
    Arrivals,
    Probe,
    Endpoint,
    Account,
    EventTypes,
    Ping,
    Clocks,
    ApiVersion,
    Effect,
    Outcomes,
    Outbox,
    Periods,
    PaidPrices,
    UnsoldPrices,
    Runs,
    Sight,
    Rule,
};

constexpr Name nameOf(CheckKind value) {
    switch (value) {
    case CheckKind::Arrivals: return {"arrivals", "Last hour"};
    case CheckKind::Probe: return {"probe", "Unsigned probe"};
    case CheckKind::Endpoint: return {"endpoint", "Endpoint"};
    case CheckKind::Account: return {"account", "Stripe account"};
    case CheckKind::EventTypes: return {"event_types", "Event types"};
    case CheckKind::Ping: return {"ping", "Last ping"};
    case CheckKind::Clocks: return {"clocks", "Clocks"};
    case CheckKind::ApiVersion: return {"api_version", "API version"};
    case CheckKind::Effect: return {"effect", "Effect"};
    case CheckKind::Outcomes: return {"outcomes", "Last 24 hours"};
    case CheckKind::Outbox: return {"outbox", "Outbox"};
    case CheckKind::Periods: return {"periods", "Stored periods"};
    case CheckKind::PaidPrices: return {"paid_prices", "Prices paid"};
    case CheckKind::UnsoldPrices: return {"unsold_prices", "Prices on sale"};
    case CheckKind::Runs: return {"runs", "Scheduled runs"};
    case CheckKind::Sight: return {"sight", "What can be seen"};
    case CheckKind::Rule: return {"access_rule", "Access rule"};
    }
    return {};
}

/// From the least pressing to the most.
enum class CheckResult { Fine, Note, NotChecked, Warning, Problem };

constexpr Name nameOf(CheckResult value) {
    using enum CheckResult;
    switch (value) {
    case Fine: return nameOf(Tone::Good);
    case Note: return nameOf(Tone::Neutral);
    case NotChecked: return {"not_checked", "Not checked"};
    case Warning: return nameOf(Tone::Warning);
    case Problem: return nameOf(Tone::Problem);
    }
    return {};
}

Tone toneOf(CheckResult result);

/// The site refuses a signature that is further than this from its own clock.
constexpr auto signatureTolerance = 300s;
/// Past what the Date header's whole seconds and a slow request can explain.
constexpr auto notableSkew = 30s;
/// What only reconciliation keeps right needs a run over many this often.
constexpr auto longestTimeBetweenRuns = std::chrono::days(2);

/// False where the site has no such thing.
bool appliesTo(CheckKind check, const HealthFacts& facts);
CheckResult resultOf(CheckKind check, const HealthFacts& facts);

/// It stores only what has a plan, and this login can read those.
bool hasPlansToCheck(const Vocabulary& vocabulary);

/// The types that the site needs and the endpoint is not subscribed to, sorted.
QStringList typesLacking(const Endpoint& endpoint, const Vocabulary& vocabulary);
/// The endpoint's own, or else that of the latest payload. It can be empty.
QString deliveredApiVersion(const HealthFacts& facts);
bool isOffBy(std::optional<Duration> offset, Duration limit);
/// Live subscriptions whose events the site ignores because only a later item has a plan.
qint64 countLedByUnplannedPrice(const PriceSurvey& survey);

} // namespace readerdesk
