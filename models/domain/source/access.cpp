#include "models/domain/source/access.h"

#include "models/core/text.h"
#include "models/wording/times.h"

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

QList<FieldChange> describeFields(const std::optional<QJsonObject>& before, const QJsonObject& after,
                                  const Catalogue& catalogue, Zone zone) {
    const auto valueText = [&](const QString& name, const QJsonValue& value) {
        if (value.isUndefined()) {
            return Tr::tr("unknown");
        }
        if (value.isNull()) {
            return Tr::tr("none");
        }
        if (value.isBool()) {
            return value.toBool() ? Tr::tr("yes") : Tr::tr("no");
        }
        if (name == u"plan_id") {
            return catalogue.planName(value.toVariant().toString());
        }
        const MaybeInstant instant = instantFromJson(value);
        return instant ? momentText(*instant, zone) : statusText(value.toString());
    };
    QList<FieldChange> fields;
    for (const auto& [name, label] : {std::pair{"status", Tr::tr("Status")},
                                      {"plan_id", Tr::tr("Plan")},
                                      {"current_period_start", Tr::tr("Period start")},
                                      {"current_period_end", Tr::tr("Period end")},
                                      {"cancel_at_period_end", Tr::tr("Ends with the period")},
                                      {"canceled_at", Tr::tr("Canceled at")}}) {
        const QJsonValue old = before ? before->value(name) : QJsonValue();
        const QJsonValue now = after.value(name);
        const bool sameTime = instantFromJson(old) && instantFromJson(old) == instantFromJson(now);
        fields.append({.label = label,
                       .before = before ? valueText(name, old) : Tr::tr("no record"),
                       .after = valueText(name, now),
                       .changed = !old.isUndefined() && !now.isUndefined() && old != now && !sameTime});
    }
    return fields;
}

QString statusText(const QString& status) {
    return QString(status).replace('_', ' ');
}

} // namespace readerdesk
