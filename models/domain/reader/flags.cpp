#include "models/domain/reader/flags.h"

namespace readerdesk {
namespace {

/// Older refunds and disputes stay on the timeline, and no longer bear on a ticket.
constexpr auto moneyFlagPeriod = std::chrono::days(180);
constexpr auto endsSoonPeriod = std::chrono::days(31);

std::optional<Flag> doubleBilledFlag(const QList<StripeSubscription>& subscriptions, const Rules& rules) {
    static const QStringList billed = {"trialing", "active", "past_due", "unpaid"};
    QHash<QString, QString> firstOnPrice;
    for (const StripeSubscription& subscription : subscriptions) {
        const StripeItem* item = rules.catalogue.plannedItem(subscription);
        if (!item || !billed.contains(subscription.status)) {
            continue;
        }
        if (const QString first = firstOnPrice.value(item->priceId); !first.isEmpty()) {
            return Flag{FlagKind::DoubleBilled, {first, subscription.id}, rules.catalogue.planName(subscription)};
        }
        firstOnPrice.insert(item->priceId, subscription.id);
    }
    return std::nullopt;
}

QList<Flag> subscriptionFlags(const StripeSubscription& subscription, const Rules& rules) {
    QList<Flag> flags;
    if (subscription.hasEnded()) {
        return flags;
    }
    const QString plan = rules.catalogue.planName(subscription);
    if (subscription.collectionPaused) {
        flags.append({FlagKind::CollectionPaused, {subscription.id}, plan});
    }
    if (subscription.status == u"past_due") {
        flags.append({FlagKind::PaymentRetrying, {subscription.id}, plan});
    }
    const MaybeInstant end = subscription.cancelAtPeriodEnd && !subscription.cancelAt
                                 ? rules.catalogue.periodOf(subscription).end
                                 : subscription.cancelAt;
    if (end && *end - rules.now <= endsSoonPeriod) {
        flags.append({FlagKind::EndsSoon, {subscription.id}, plan, end});
    }
    return flags;
}

QStringList disputeEvidence(const ReaderFacts& facts, const QList<StripeCharge>& charges) {
    static const QStringList settled = {"won", "warning_closed"};
    QMap<QString, const WebhookRow*> latestByCharge;
    for (const WebhookRow& row : facts.stored.webhooks) {
        if (row.event.type.startsWith(u"charge.dispute.")) {
            const WebhookRow*& latest = latestByCharge[referencedId(row.event.object()["charge"])];
            latest = latest && latest->at() > row.at() ? latest : &row;
        }
    }
    QStringList evidence;
    for (const WebhookRow* row : std::as_const(latestByCharge)) {
        if (facts.rules.now - row->at() < moneyFlagPeriod &&
            !settled.contains(row->event.object()["status"].toString())) {
            evidence.append(row->event.id);
        }
    }
    for (const StripeCharge& charge : charges) {
        if (charge.disputed && !latestByCharge.contains(charge.id)) {
            evidence.append(charge.id);
        }
    }
    return evidence;
}

QStringList refundEvidence(const ReaderFacts& facts, const QList<StripeCharge>& charges) {
    QStringList evidence;
    for (const WebhookRow& row : facts.stored.webhooks) {
        const bool refunds = row.event.type == u"charge.refunded" || row.event.type == u"refund.created";
        if (refunds && facts.rules.now - row.at() < moneyFlagPeriod) {
            evidence.append(row.event.id);
        }
    }
    for (const StripeCharge& charge : charges) {
        if (charge.refunded) {
            evidence.append(charge.id);
        }
    }
    return evidence;
}

} // namespace

QList<Flag> flagsOf(const ReaderFacts& facts) {
    const StripeFacts stripe = facts.stripe.value_or(StripeFacts{});
    QList<Flag> flags;
    QList<StripeSubscription> allBilled = stripe.subscriptions;
    for (const UnlinkedCustomer& other : stripe.unlinked) {
        allBilled += other.subscriptions;
    }
    if (const std::optional<Flag> flag = doubleBilledFlag(allBilled, facts.rules)) {
        flags.append(*flag);
    }

    QList<StripeCharge> charges = stripe.charges;
    charges.removeIf([&](const StripeCharge& charge) {
        return charge.created && *charge.created < facts.rules.now - moneyFlagPeriod;
    });
    if (const QStringList evidence = disputeEvidence(facts, charges); !evidence.isEmpty()) {
        flags.append({FlagKind::Disputed, evidence});
    }
    if (const QStringList evidence = refundEvidence(facts, charges); !evidence.isEmpty()) {
        flags.append({FlagKind::Refunded, evidence});
    }
    for (const StripeSubscription& subscription : stripe.subscriptions) {
        for (const Flag& flag : subscriptionFlags(subscription, facts.rules)) {
            if (std::ranges::find(flags, flag.kind, &Flag::kind) == flags.end()) {
                flags.append(flag);
            }
        }
    }
    return flags;
}

} // namespace readerdesk
