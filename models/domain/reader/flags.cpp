#include "models/domain/reader/flags.h"

#include "models/domain/desk/escalations.h"
#include "models/domain/repair/courtesy.h"

#include <QMap>

namespace readerdesk {
namespace {

/// Older refunds and disputes stay on the timeline, and no longer bear on a ticket.
constexpr auto moneyFlagPeriod = std::chrono::days(180);
constexpr auto endsSoonPeriod = std::chrono::days(31);

struct BilledPlan {
    const StripeSubscription* subscription = nullptr;
    QString id;
    QString name;
};

Flag flagOnBoth(FlagKind kind, const BilledPlan& first, const BilledPlan& second) {
    return {.kind = kind,
            .evidence = distinct({first.subscription->id, second.subscription->id}),
            .planName = first.name,
            .otherPlanName = second.name,
            .underTwoCustomers = first.subscription->customerId != second.subscription->customerId};
}

/// One plan twice, or else two plans that will both be billed again.
std::optional<Flag> billedAtOnceFlag(const QList<StripeSubscription>& subscriptions, const Catalogue& catalogue) {
    static const QStringList billed = {"trialing", "active", "past_due", "unpaid"};
    QHash<QString, BilledPlan> firstOnPlan;
    QList<BilledPlan> renewing;
    for (const StripeSubscription& subscription : subscriptions) {
        for (const StripeItem& item : billed.contains(subscription.status) ? subscription.items : QList<StripeItem>()) {
            const QString planId = catalogue.planIdOf(item.priceId);
            const BilledPlan each{&subscription, planId, catalogue.planName(planId)};
            if (planId.isEmpty()) {
                continue;
            }
            if (const BilledPlan first = firstOnPlan.value(each.id, each); first.subscription != &subscription) {
                return flagOnBoth(FlagKind::DoubleBilled, first, each);
            }
            if (!firstOnPlan.contains(each.id) && !subscription.cancelAtPeriodEnd && !subscription.cancelAt) {
                renewing.append(each);
            }
            firstOnPlan.insert(each.id, each);
        }
    }
    return renewing.size() > 1 ? std::optional(flagOnBoth(FlagKind::TwoPlans, renewing[0], renewing[1])) : std::nullopt;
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

QList<StripeCharge> recentCharges(const ReaderFacts& facts) {
    QList<StripeCharge> charges = facts.stripe ? facts.stripe->money.charges : QList<StripeCharge>();
    charges.removeIf([&](const StripeCharge& charge) {
        return charge.created && *charge.created < facts.rules.now - moneyFlagPeriod;
    });
    return charges;
}

std::optional<Flag> disputedFlag(const ReaderFacts& facts) {
    std::optional<Flag> flag;
    for (const SeenDispute& each : recentDisputes(facts)) {
        if (!each.isWon()) {
            flag = flag.value_or(Flag{.kind = FlagKind::Disputed, .dispute = each.dispute});
            flag->evidence.append(each.evidence);
        }
    }
    return flag;
}

std::optional<Flag> refundedFlag(const ReaderFacts& facts) {
    QStringList evidence;
    for (const WebhookRow& row : facts.stored.webhooks) {
        const bool refunds = row.event.type == u"charge.refunded" || row.event.type == u"refund.created";
        if (refunds && facts.rules.now - row.at() < moneyFlagPeriod) {
            evidence.append(row.event.id);
        }
    }
    for (const StripeCharge& charge : recentCharges(facts)) {
        if (charge.refunded) {
            evidence.append(charge.id);
        }
    }
    return evidence.isEmpty() ? std::nullopt : std::optional(Flag{FlagKind::Refunded, evidence});
}

Flag flagSetBy(FlagKind kind, const Decision& decision) {
    return {.kind = kind,
            .endsAt = decision.after.period.end,
            .since = decision.at,
            .actor = decision.actor,
            .reason = decision.reason};
}

} // namespace

bool SeenDispute::isWon() const {
    return dispute.status == u"won" || dispute.status == u"warning_closed" || dispute.status == u"prevented";
}

QList<SeenDispute> recentDisputes(const ReaderFacts& facts) {
    QMap<QString, SeenDispute> byCharge;
    for (const StripeCharge& charge : recentCharges(facts)) {
        if (charge.disputed) {
            byCharge[charge.id] = {{.chargeId = charge.id}, charge.id};
        }
    }
    QHash<QString, Instant> latest;
    for (const WebhookRow& row : facts.stored.webhooks) {
        if (row.event.type.startsWith(u"charge.dispute.") && facts.rules.now - row.at() < moneyFlagPeriod) {
            const StripeReversal dispute = StripeReversal::fromJson(row.event.object());
            if (row.at() >= latest.value(dispute.chargeId)) {
                latest[dispute.chargeId] = row.at();
                byCharge[dispute.chargeId] = {dispute, row.event.id};
            }
        }
    }
    for (const StripeReversal& dispute : facts.stripe ? facts.stripe->money.disputes : QList<StripeReversal>()) {
        if (byCharge.contains(dispute.chargeId) || dispute.created > facts.rules.now - moneyFlagPeriod) {
            byCharge[dispute.chargeId] = {dispute, byCharge.value(dispute.chargeId, {{}, dispute.chargeId}).evidence};
        }
    }
    return byCharge.values();
}

QList<Flag> flagsOf(const ReaderFacts& facts) {
    const StripeFacts stripe = facts.stripe.value_or(StripeFacts{});
    QList<StripeSubscription> allBilled = stripe.subscriptions;
    for (const UnlinkedCustomer& other : stripe.unlinked) {
        allBilled += other.subscriptions;
    }
    QList<Flag> flags;
    if (const Decision* block = decisionOf(facts.stored.decisions, Decision::Kind::Block)) {
        flags.append(flagSetBy(FlagKind::Blocked, *block));
    }
    if (const Courtesy courtesy = standingCourtesy(facts.stored.decisions, facts.stored.rows, facts.rules);
        courtesy && facts.rules.access.grants(*courtesy.row, facts.rules.now)) {
        flags.append(flagSetBy(FlagKind::Courtesy, *courtesy.decision));
    }
    if (const std::optional<Action> asked = openEscalationIn(facts.stored.actions)) {
        flags.append({.kind = FlagKind::Escalated, .since = asked->at, .actor = asked->actor, .reason = asked->reason});
    }
    for (const std::optional<Flag>& flag :
         {billedAtOnceFlag(allBilled, facts.rules.catalogue), disputedFlag(facts), refundedFlag(facts)}) {
        if (flag) {
            flags.append(*flag);
        }
    }
    if (facts.stored.repairOpenUntil > facts.rules.now) {
        flags.append({.kind = FlagKind::RepairOpen, .endsAt = facts.stored.repairOpenUntil});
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
