#include "models/domain/source/access.h"

namespace readerdesk {
namespace {

bool losesEntitlements(const Plan* before, const Plan* after) {
    if (!before || !after) {
        return before != after;
    }
    const auto featureLost = [&](const QString& feature) { return !after->features.contains(feature); };
    const auto limitLowered = [&](const QString& name) { return after->limits.value(name) < before->limits[name]; };
    return std::ranges::any_of(before->features, featureLost) ||
           std::ranges::any_of(before->limits.keys(), limitLowered);
}

} // namespace

MaybeInstant AccessRule::expiry(MaybeInstant periodEnd) const {
    return untilPeriodEnd && periodEnd ? MaybeInstant(*periodEnd + grace) : std::nullopt;
}

bool AccessRule::grants(const QString& status, MaybeInstant periodEnd, Instant now) const {
    return statuses.contains(status) && now < expiry(periodEnd).value_or(Instant::max());
}

bool AccessRule::grants(const SubscriptionState& state, Instant now) const {
    return grants(state.status, state.period.end, now);
}

bool AccessRule::grantsAny(const QList<SubscriptionRow>& rows, Instant now) const {
    return std::ranges::any_of(rows, [&](const SubscriptionRow& row) { return grants(row.state, now); });
}

ChangeKind classifyChange(const std::optional<SubscriptionState>& before, const SubscriptionState& after,
                          const AccessRule& rule, const Catalogue& catalogue) {
    if (!before) {
        return ChangeKind::Grant;
    }
    const bool grantsAfter = rule.statuses.contains(after.status);
    if (!rule.statuses.contains(before->status)) {
        return grantsAfter ? ChangeKind::Grant : ChangeKind::Correct;
    }
    const auto end = [&](const SubscriptionState& state) {
        return rule.expiry(state.period.end).value_or(Instant::max());
    };
    if (!grantsAfter || end(after) < end(*before) ||
        losesEntitlements(catalogue.byId(before->planId), catalogue.byId(after.planId))) {
        return ChangeKind::Revoke;
    }
    return before->period.end && after.period.end > before->period.end ? ChangeKind::Extend : ChangeKind::Correct;
}

QList<Field> differingFields(const SubscriptionState& left, const SubscriptionState& right) {
    QList<Field> fields;
    for (const auto& [field, differs] : {std::pair{Field::Status, left.status != right.status},
                                         {Field::Plan, left.planId != right.planId},
                                         {Field::PeriodStart, left.period.start != right.period.start},
                                         {Field::PeriodEnd, left.period.end != right.period.end},
                                         {Field::CancelAtPeriodEnd, left.cancelAtPeriodEnd != right.cancelAtPeriodEnd},
                                         {Field::CanceledAt, left.canceledAt != right.canceledAt}}) {
        if (differs) {
            fields.append(field);
        }
    }
    return fields;
}

} // namespace readerdesk
