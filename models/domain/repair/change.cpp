#include "models/domain/repair/change.h"

#include <algorithm>

namespace readerdesk {

std::optional<SubscriptionState> Change::stateBefore() const {
    return before ? std::optional(before->state) : std::nullopt;
}

bool Change::sameAs(const Change& other) const {
    return subscriptionId == other.subscriptionId && after == other.after && stateBefore() == other.stateBefore() &&
           (!before || before->version == other.before->version);
}

ChangeKind classifyChange(const std::optional<SubscriptionState>& before, const SubscriptionState& after,
                          const Rules& rules) {
    const AccessRule& rule = rules.access;
    if (!before) {
        return ChangeKind::Grant;
    }
    const bool grantingStatus = rule.statuses.contains(after.status);
    if (!rule.statuses.contains(before->status)) {
        return grantingStatus ? ChangeKind::Grant : ChangeKind::Correct;
    }
    const auto end = [&](const SubscriptionState& state) {
        return rule.expiry(state.period.end).value_or(Instant::max());
    };
    if (rule.grants(*before, rules.now) && (!grantingStatus || end(after) < end(*before) ||
                                            losesEntitlements(before->planId, after.planId, rules.catalogue))) {
        return ChangeKind::Revoke;
    }
    const bool later = before->period.end && after.period.end > before->period.end;
    return grantingStatus && later ? ChangeKind::Extend : ChangeKind::Correct;
}

bool losesEntitlements(const QString& planId, const QString& newPlanId, const Catalogue& catalogue) {
    const Plan* before = catalogue.byId(planId);
    const Plan* after = catalogue.byId(newPlanId);
    if (!before || !after) {
        return before != after;
    }
    const auto featureLost = [&](const QString& feature) { return !after->features.contains(feature); };
    const auto limitLowered = [&](const QString& name) { return after->limits.value(name) < before->limits[name]; };
    return std::ranges::any_of(before->features, featureLost) ||
           std::ranges::any_of(before->limits.keys(), limitLowered);
}

QList<SubscriptionRow> rowsAfter(QList<SubscriptionRow> rows, const QList<Change>& changes) {
    for (const Change& change : changes) {
        const auto row = std::ranges::find(rows, change.subscriptionId, &SubscriptionRow::stripeId);
        if (row == rows.end()) {
            rows.append({.stripeId = change.subscriptionId, .state = change.after});
        } else {
            row->state = change.after;
        }
    }
    return rows;
}

} // namespace readerdesk
