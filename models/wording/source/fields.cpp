#include "models/wording/source/fields.h"

#include "models/core/text.h"
#include "models/wording/times.h"

namespace readerdesk {
namespace {

QString orUnknownPlan(const QString& name) {
    return name.isEmpty() ? Tr::tr("an unknown plan") : name;
}

} // namespace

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
            const QString id = value.toVariant().toString();
            return id.isEmpty() ? Tr::tr("none") : planText(catalogue, id);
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

QString planText(const Catalogue& catalogue, const QString& planId) {
    return orUnknownPlan(catalogue.planName(planId));
}

QString planText(const Catalogue& catalogue, const StripeSubscription& subscription) {
    return orUnknownPlan(catalogue.planName(subscription));
}

QString ignoreReasonText(const QString& reason, const Vocabulary& vocabulary) {
    const QString says = vocabulary.ignoreReason(reason).says;
    return says.isEmpty() ? Tr::tr("Its reason was “%1”.").arg(reason) : says;
}

QString payloadProblemText(PayloadProblem problem) {
    switch (problem) {
    case PayloadProblem::TooLarge: return Tr::tr("The payload is larger than 1 MB, so it was not read.");
    case PayloadProblem::TooDeep:
        return Tr::tr("The payload is nested more than 1,024 levels deep, so it was not read.");
    case PayloadProblem::NotAnEvent: return Tr::tr("The payload is not a Stripe event.");
    case PayloadProblem::None: break;
    }
    return {};
}

QString publishedText(const OutboxRow& row, Zone zone) {
    if (!row.publishingKnown) {
        return Tr::tr("not known");
    }
    return row.publishedAt ? momentText(*row.publishedAt, zone) : Tr::tr("not published");
}

QString attemptsText(const OutboxRow& row) {
    return row.attempts ? QString::number(*row.attempts) : Tr::tr("not known");
}

} // namespace readerdesk
