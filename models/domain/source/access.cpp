#include "models/domain/source/access.h"

namespace readerdesk {

MaybeInstant AccessRule::expiry(MaybeInstant periodEnd) const {
    return untilPeriodEnd && periodEnd ? MaybeInstant(*periodEnd + grace) : std::nullopt;
}

bool AccessRule::grants(const QString& status, MaybeInstant periodEnd, Instant now) const {
    return statuses.contains(status) && now < expiry(periodEnd).value_or(Instant::max());
}

bool AccessRule::grants(const SubscriptionState& state, Instant now) const {
    return grants(state.status, state.period.end, now);
}

bool AccessRule::grants(const SubscriptionRow& row, Instant now) const {
    return row.grants.value_or(grants(row.state, now));
}

bool AccessRule::grantsAny(const QList<SubscriptionRow>& rows, Instant now) const {
    return std::ranges::any_of(rows, [&](const SubscriptionRow& row) { return grants(row, now); });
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
