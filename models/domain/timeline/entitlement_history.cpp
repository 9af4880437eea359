#include "models/domain/timeline/entitlement_history.h"

#include "models/domain/repair/delivery.h"

namespace readerdesk {
namespace {

/// The row's fields as the outbox gives them. What it leaves out is what the site read from the event, if we have that.
QJsonObject fieldsWritten(const OutboxRow& outbox, const WebhookRow* cause, const Rules& rules) {
    static const QStringList names = SubscriptionState().toJson().keys();
    const auto subscription = cause ? cause->event.subscription() : std::nullopt;
    QJsonObject fields = subscription ? stateAsSiteReads(*subscription, rules).toJson() : QJsonObject();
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

TimelineEntry outboxEntry(const OutboxRow& outbox, const WebhookRow* cause, const QString& subscriptionId,
                          const Rules& rules) {
    // The site's clock can be a little behind Stripe's, and an effect never shows before its cause.
    const bool skewed = cause && cause->at() > outbox.createdAt && cause->at() - outbox.createdAt < inFlightPeriod;
    return {.kind = TimelineEntry::Kind::EntitlementChange,
            .key = "outbox:" + outbox.id,
            .at = skewed ? cause->at() : outbox.createdAt,
            .eventId = outbox.eventId,
            .outbox = outbox,
            .change = EntitlementChange{.subscriptionId = subscriptionId,
                                        .reasonCode = "subscription_" + codeOf(outbox.effect),
                                        .handler = rules.vocabulary.handler,
                                        .eventType = cause ? cause->event.type : QString(),
                                        .marker = outbox.eventTime,
                                        .after = fieldsWritten(outbox, cause, rules)}};
}

TimelineEntry ledgerEntry(const LedgerChange& change) {
    return {.kind = TimelineEntry::Kind::EntitlementChange,
            .key = "ledger:" + QString::number(change.id),
            .at = change.at,
            .change = EntitlementChange{.subscriptionId = change.subscriptionId,
                                        .reasonCode = change.reasonCode,
                                        .handler = change.handler,
                                        .actor = change.actor,
                                        .marker = change.marker,
                                        .before = change.before ? std::optional(change.before->toJson()) : std::nullopt,
                                        .after = change.after.toJson(),
                                        .cause = change.cause,
                                        .beforeSince = change.beforeSince,
                                        .beforeGrants = change.beforeGrants}};
}

/// Without an outbox, only our record of a resend says what the site wrote over. See resendWriteJson().
TimelineEntry resentEntry(const Action& resend, const Vocabulary& vocabulary) {
    const QJsonValue write = resend.details["write"];
    const QJsonValue before = write["before"];
    const QJsonValue grants = write["before_grants"];
    return {.kind = TimelineEntry::Kind::EntitlementChange,
            .key = "resent:" + resend.id,
            .at = resend.at,
            .eventId = resend.subject,
            .change =
                EntitlementChange{.subscriptionId = write["subscription"].toString(),
                                  .reasonCode = "event_resent",
                                  .handler = vocabulary.handler,
                                  .eventType = resend.details["type"].toString(),
                                  .before = before.isObject() ? std::optional(before.toObject()) : std::nullopt,
                                  .after = write["after"].toObject(),
                                  .beforeSince = instantFromJson(write["before_since"]),
                                  .beforeGrants = grants.isBool() ? std::optional(grants.toBool()) : std::nullopt}};
}

bool writtenBefore(const TimelineEntry& left, const TimelineEntry& right) {
    const auto order = [](const TimelineEntry& entry) {
        return std::tuple(entry.at, entry.change->marker, entry.outbox ? entry.outbox->effect : OutboxRow::Effect{});
    };
    return order(left) < order(right);
}

/// The one thing that matters most about a change.
std::pair<EntryStatus, Tone> standingOfChange(const EntitlementChange& change, const AccessRule& rule) {
    const SubscriptionState before = SubscriptionState::fromJson(change.before.value_or(QJsonObject()));
    const SubscriptionState after = SubscriptionState::fromJson(change.after);
    const auto gives = [&](const SubscriptionState& state) { return rule.statuses.contains(state.status); };

    if (!after.status.isEmpty() && !gives(after)) {
        const bool gave = change.before && (before.status.isEmpty() || gives(before));
        return {gave ? EntryStatus::Ended : EntryStatus::StatusChanged, Tone::Neutral};
    }
    if (!change.before || (!before.status.isEmpty() && !gives(before) && gives(after))) {
        return {EntryStatus::Granted, Tone::Good};
    }
    if (!before.planId.isEmpty() && !after.planId.isEmpty() && before.planId != after.planId) {
        return {EntryStatus::PlanChanged, Tone::Neutral};
    }
    if (before.period.end && after.period.end && *before.period.end != *after.period.end) {
        return *before.period.end < *after.period.end ? std::pair(EntryStatus::Extended, Tone::Good)
                                                      : std::pair(EntryStatus::Shortened, Tone::Warning);
    }
    if (!after.status.isEmpty() && before.status != after.status) {
        return {EntryStatus::StatusChanged, Tone::Neutral};
    }
    const bool setToEnd = after.cancelAtPeriodEnd && !before.cancelAtPeriodEnd;
    return {setToEnd ? EntryStatus::SetToEnd : EntryStatus::Updated, Tone::Neutral};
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

QJsonObject resendWriteJson(const Change& write) {
    QJsonObject json{{"subscription", write.subscriptionId}, {"after", write.after.toJson()}};
    if (const std::optional<SubscriptionRow>& row = write.before) {
        json["before"] = row->state.toJson();
        json["before_since"] = isoJson(row->updatedAt);
        json["before_grants"] = row->grants ? QJsonValue(*row->grants) : QJsonValue();
    }
    return json;
}

QList<TimelineEntry> entitlementEntries(const ReaderFacts& facts) {
    QList<TimelineEntry> entries = outboxEntries(facts);
    for (const LedgerChange& change : facts.stored.changes) {
        entries.append(ledgerEntry(change));
    }
    for (const Action& action : facts.rules.vocabulary.hasOutbox ? QList<Action>() : facts.stored.actions) {
        if (action.kind == ActionKind::Resend && action.result == ActionResult::Applied &&
            action.details.contains("write")) {
            entries.append(resentEntry(action, facts.rules.vocabulary));
        }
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

        std::tie(entry.status, entry.tone) = standingOfChange(change, facts.rules.access);
        if (!rowIsGone) {
            entry.related = {change.subscriptionId};
        }
    }
    return entries;
}

} // namespace readerdesk
