#include "models/domain/timeline/entitlement_history.h"

#include "models/domain/repair/delivery.h"
#include "models/wording/source/fields.h"
#include "models/wording/times.h"

namespace readerdesk {
namespace {

/// The row's fields as the outbox gives them. What it leaves out is what billing read from the event, if we have that.
QJsonObject fieldsWritten(const OutboxRow& outbox, const WebhookRow* cause, const Catalogue& catalogue) {
    static const QStringList names = SubscriptionState().toJson().keys();
    const auto subscription = cause ? cause->event.subscription() : std::nullopt;
    QJsonObject fields = subscription ? stateAsSiteReads(*subscription, catalogue).toJson() : QJsonObject();
    if (fields.value("plan_id").toString().isEmpty()) {
        fields.remove("plan_id");
    }
    for (const QString& name : names) {
        if (outbox.data.contains(name)) {
            fields[name] = outbox.data[name];
        }
    }
    return fields;
}

QString outboxReasonCode(OutboxRow::Effect effect) {
    return effect == OutboxRow::Effect::Started    ? "subscription_started"
           : effect == OutboxRow::Effect::Canceled ? "subscription_canceled"
                                                   : "subscription_updated";
}

TimelineEntry outboxEntry(const OutboxRow& outbox, const WebhookRow* cause, const QString& subscriptionId,
                          const Rules& rules) {
    // Billing's clock can be a little behind Stripe's, and an effect never shows before its cause.
    const bool skewed = cause && cause->at() > outbox.createdAt && cause->at() - outbox.createdAt < inFlightPeriod;
    return {.kind = TimelineEntry::Kind::EntitlementChange,
            .key = "outbox:" + outbox.id,
            .at = skewed ? cause->at() : outbox.createdAt,
            .explanation = cause ? Tr::tr("Billing wrote this while handling the event “%1”.").arg(cause->event.type)
                                 : Tr::tr("Billing wrote this. No event on this timeline accounts for it."),
            .eventId = outbox.eventId,
            .outbox = outbox,
            .change = EntitlementChange{.subscriptionId = subscriptionId,
                                        .reasonCode = outboxReasonCode(outbox.effect),
                                        .handler = rules.vocabulary.handler,
                                        .marker = outbox.eventTime,
                                        .after = fieldsWritten(outbox, cause, rules.catalogue)}};
}

TimelineEntry ledgerEntry(const LedgerChange& change) {
    return {.kind = TimelineEntry::Kind::EntitlementChange,
            .key = "ledger:" + QString::number(change.id),
            .at = change.at,
            .explanation = Tr::tr("A reconciliation by %1 wrote this to match Stripe. Billing emits no outbox event "
                                  "for a repair.")
                               .arg(change.actor),
            .change = EntitlementChange{.subscriptionId = change.subscriptionId,
                                        .reasonCode = change.reasonCode,
                                        .handler = change.handler,
                                        .marker = change.marker,
                                        .before = change.before ? std::optional(change.before->toJson()) : std::nullopt,
                                        .after = change.after.toJson()}};
}

bool writtenBefore(const TimelineEntry& left, const TimelineEntry& right) {
    const auto order = [](const TimelineEntry& entry) {
        return std::tuple(entry.at, entry.change->marker, entry.outbox ? entry.outbox->effect : OutboxRow::Effect{});
    };
    return order(left) < order(right);
}

struct ChangeWords {
    QString summary;
    QString status;
    Tone tone = Tone::Neutral;
};

ChangeWords changeWords(const EntitlementChange& change, const Rules& rules) {
    const SubscriptionState before = SubscriptionState::fromJson(change.before.value_or(QJsonObject()));
    const SubscriptionState after = SubscriptionState::fromJson(change.after);
    const QString plan = after.planId.isEmpty() ? Tr::tr("the subscription") : rules.catalogue.planName(after.planId);
    const auto until = [&](const QString& text) {
        return after.period.end ? Tr::tr("%1 until %2").arg(text, dayText(*after.period.end)) : text;
    };
    const auto gives = [&](const SubscriptionState& state) { return rules.access.statuses.contains(state.status); };

    if (!after.status.isEmpty() && !gives(after)) {
        return {Tr::tr("Ended access to %1 (%2)").arg(plan, statusText(after.status)), Tr::tr("ended")};
    }
    if (!change.before || (!before.status.isEmpty() && !gives(before) && gives(after))) {
        return {until(Tr::tr("Granted %1").arg(plan)), Tr::tr("granted"), Tone::Good};
    }
    if (!before.planId.isEmpty() && !after.planId.isEmpty() && before.planId != after.planId) {
        return {Tr::tr("Moved from %1 to %2").arg(rules.catalogue.planName(before.planId), plan), Tr::tr("changed")};
    }
    if (before.period.end && after.period.end && *before.period.end != *after.period.end) {
        return *before.period.end < *after.period.end
                   ? ChangeWords{until(Tr::tr("Extended %1").arg(plan)), Tr::tr("extended"), Tone::Good}
                   : ChangeWords{until(Tr::tr("Shortened %1").arg(plan)), Tr::tr("shortened"), Tone::Warning};
    }
    if (!after.status.isEmpty() && before.status != after.status) {
        return {Tr::tr("Recorded %1 as %2").arg(plan, statusText(after.status)), Tr::tr("changed")};
    }
    if (after.cancelAtPeriodEnd && !before.cancelAtPeriodEnd) {
        return {Tr::tr("Recorded that %1 will not renew").arg(plan), Tr::tr("changed")};
    }
    return {Tr::tr("Updated the record of %1").arg(plan), Tr::tr("changed")};
}

QList<TimelineEntry> outboxEntries(const ReaderFacts& facts) {
    QHash<QString, const WebhookRow*> webhooks;
    for (const WebhookRow& row : facts.stored.webhooks) {
        webhooks.insert(row.event.id, &row);
    }
    QHash<QString, QString> stripeIds;
    for (const SubscriptionRow& row : facts.stored.rows) {
        stripeIds.insert(row.id, row.stripeId);
    }
    QList<TimelineEntry> entries;
    for (const OutboxRow& outbox : facts.stored.outbox) {
        if (outbox.changesSubscription()) {
            entries.append(
                outboxEntry(outbox, webhooks.value(outbox.eventId), stripeIds.value(outbox.subject), facts.rules));
        }
    }
    return entries;
}

} // namespace

QList<TimelineEntry> entitlementEntries(const ReaderFacts& facts) {
    QList<TimelineEntry> entries = outboxEntries(facts);
    for (const LedgerChange& change : facts.stored.changes) {
        entries.append(ledgerEntry(change));
    }
    std::stable_sort(entries.begin(), entries.end(), writtenBefore);

    QHash<QString, QJsonObject> lastWritten;
    for (TimelineEntry& entry : entries) {
        EntitlementChange& change = *entry.change;
        const bool rowIsGone = entry.outbox && change.subscriptionId.isEmpty();
        QJsonObject& last = lastWritten[rowIsGone ? entry.outbox->subject : change.subscriptionId];
        if (entry.outbox && entry.outbox->effect != OutboxRow::Effect::Started) {
            change.before = last;
        }
        last = change.after;

        const ChangeWords words = changeWords(change, facts.rules);
        entry.summary = words.summary;
        entry.status = words.status;
        entry.tone = words.tone;
        if (!rowIsGone) {
            entry.related = {change.subscriptionId};
        }
    }
    return entries;
}

} // namespace readerdesk
