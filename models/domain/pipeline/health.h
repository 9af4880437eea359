#pragma once

#include "models/domain/pipeline/health_checks.h"

namespace readerdesk {

enum class HealthState { NotDelivering, Unconfigured, Refusing, NotActing, Unverified, Quiet, Healthy };

constexpr Name nameOf(HealthState value) {
    using enum HealthState;
    switch (value) {
    case NotDelivering: return {"not_delivering", "Stripe is not delivering"};
    case Unconfigured: return {"unconfigured", "The site has no signing secret"};
    case Refusing: return {"refusing", "The site seems to refuse Stripe's events"};
    case NotActing: return {"not_acting", "The site gets events and does not act on them"};
    case Unverified: return {"unverified", "Whether events arrive could not be checked"};
    case Quiet: return {"quiet", "A quiet hour"};
    case Healthy: return {"healthy", "The pipeline is healthy"};
    }
    return {};
}

/// What most likely lost the last hour's events, when most are missing.
enum class Suspect {
    None,
    Mended,       ///< A ping has gone through since the last of them
    Unsubscribed, ///< The endpoint lacks their types
    Unreachable,  ///< The probe did not get the site's answer either
    Intermediary, ///< Stripe counts them as delivered, so something else accepted them
    Clock,
    Secret,
};

struct HealthCheck {
    CheckKind kind = CheckKind::Arrivals;
    CheckResult result = CheckResult::NotChecked;
};

struct Health {
    HealthFacts facts;
    HealthState state = HealthState::Unverified;
    Suspect suspect = Suspect::None;
    QStringList typesLacking;
    QList<HealthCheck> checks; ///< The most pressing first, and otherwise in the runbook's order

    bool isWorking() const { return state == HealthState::Quiet || state == HealthState::Healthy; }
    qint64 count(CheckResult result) const;
    /// Nothing for a check that the site has no use for.
    std::optional<CheckResult> result(CheckKind kind) const;
    bool needsAttention() const { return !isWorking() || count(CheckResult::Problem) > 0; }
    Tone tone() const;
};

Health assessHealth(const HealthFacts& facts);

} // namespace readerdesk
