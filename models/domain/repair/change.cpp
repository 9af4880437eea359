#include "models/domain/repair/change.h"

#include <algorithm>

namespace readerdesk {

std::optional<SubscriptionState> Change::stateBefore() const {
    return before ? std::optional(before->state) : std::nullopt;
}

bool Change::closesCourtesy() const {
    return reasonCode == QLatin1String(courtesyEnded) || reasonCode == QLatin1String(courtesyReplaced);
}

bool Change::sameAs(const Change& other) const {
    return subscriptionId == other.subscriptionId && after == other.after && stateBefore() == other.stateBefore() &&
           (!before || (before->id == other.before->id && before->version == other.before->version));
}

Change endingOf(const SubscriptionRow& row, const QString& id, const StripeSubscription* subscription,
                const char* reasonCode, const Rules& rules) {
    Change change{.subscriptionId = id,
                  .reasonCode = reasonCode,
                  .before = row,
                  .after = row.state,
                  .unstored = unstoredFields(rules)};
    change.after.status = "canceled";
    change.kind = classifyRewrite(&row, change.after, rules);
    if (subscription) {
        change.object = subscription->object;
        change.object["status"] = change.after.status;
    }
    return change;
}

QList<Field> unstoredFields(const Rules& rules) {
    QList<Field> fields = valuesOf<Field>();
    fields.removeIf([&](Field field) { return rules.stores(field); });
    return fields;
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

ChangeKind classifyRewrite(const SubscriptionRow* before, const SubscriptionState& after, const Rules& rules) {
    if (!before) {
        return ChangeKind::Grant;
    }
    const bool gave = rules.access.grants(*before, rules.now);
    if (gave == rules.access.grants(before->state, rules.now)) {
        return classifyChange(before->state, after, rules);
    }
    if (gave == rules.access.grants(after, rules.now)) {
        return ChangeKind::Correct;
    }
    return gave ? ChangeKind::Revoke : ChangeKind::Grant;
}

bool losesEntitlements(const QString& planId, const QString& newPlanId, const Catalogue& catalogue) {
    const Plan* before = catalogue.byId(planId);
    const Plan* after = catalogue.byId(newPlanId);
    if (!before || !after) {
        return before != after && !catalogue.anyPrice && !planId.isEmpty();
    }
    const auto featureLost = [&](const QString& feature) { return !after->features.contains(feature); };
    const auto limitLowered = [&](const QString& name) { return after->limits.value(name) < before->limits[name]; };
    return std::ranges::any_of(before->features, featureLost) ||
           std::ranges::any_of(before->limits.keys(), limitLowered);
}

QList<SubscriptionRow> rowsAfter(QList<SubscriptionRow> rows, const QList<Change>& changes) {
    QHash<std::pair<QString, QString>, qsizetype> places;
    for (qsizetype index = 0; index < rows.size(); ++index) {
        places.insert({rows.at(index).id, rows.at(index).stripeId}, index);
    }
    for (const Change& change : changes) {
        const qsizetype place = change.before ? places.value({change.before->id, change.before->stripeId}, -1) : -1;
        SubscriptionRow& row = place < 0 ? rows.emplace_back() : rows[place];
        row.stripeId = change.subscriptionId;
        row.state = change.after;
        if (change.kind != ChangeKind::Correct || row.grants != false) {
            row.grants.reset();
        }
    }
    return rows;
}

} // namespace readerdesk
