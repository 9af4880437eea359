#include "models/domain/runs/affected.h"

namespace readerdesk {
namespace {

QString causeOfHarm(const QString& subscriptionId, const Comparison& comparison) {
    const auto change = std::ranges::find(comparison.changes, subscriptionId, &Change::subscriptionId);
    if (change != comparison.changes.end()) {
        return change->cause;
    }
    const auto hold = std::ranges::find(comparison.held, subscriptionId, &Hold::subscriptionId);
    if (hold == comparison.held.end()) {
        return {};
    }
    return hold->change && hold->reason != HoldReason::NeedsDecision ? hold->change->cause : codeOf(hold->reason);
}

/// When a row stopped giving access, as far as it tells.
MaybeInstant accessEndedAt(const SubscriptionRow& row, const Rules& rules) {
    if (rules.access.statuses.contains(row.state.status)) {
        return rules.access.expiry(row.state.period.end);
    }
    return row.updatedAt;
}

MaybeInstant lockedOutSince(const StripeSubscription& paid, const Sides& sides, const Rules& rules) {
    MaybeInstant since = paid.created;
    for (const SubscriptionRow& row : sides.rows) {
        since = std::max(since, accessEndedAt(row, rules));
    }
    return since;
}

/// Whether Stripe will go on giving access after billing's has ended at `lapse`.
bool outlasts(const StripeSubscription& subscription, Instant lapse, const Rules& rules) {
    const MaybeInstant paidUntil = rules.access.expiry(rules.catalogue.periodOf(subscription).end);
    // Billing ignores every event of a price without a plan, and so will ignore the renewal.
    const bool renewsUnseen =
        !rules.catalogue.plannedItem(subscription) && !subscription.cancelAtPeriodEnd && !subscription.cancelAt;
    return stripeGrants(subscription, rules) && (paidUntil > lapse || renewsUnseen);
}

} // namespace

Tone harmTone(Harm harm) {
    return harm == Harm::LockedOut ? Tone::Problem : Tone::Warning;
}

std::optional<AffectedReader> harmTo(const Difference& difference, const Rules& rules, const Exemptions& exemptions) {
    const Sides& sides = difference.sides;
    const auto through = [&](Harm harm, const StripeSubscription& subscription, MaybeInstant since) {
        return AffectedReader{difference.hasReader() ? sides.reader : Reader{.customerId = subscription.customerId},
                              harm,
                              subscription.id,
                              rules.catalogue.planName(subscription),
                              causeOfHarm(subscription.id, difference.comparison),
                              since};
    };
    QList<SubscriptionRow> granting = sides.rows;
    granting.removeIf([&](const SubscriptionRow& row) { return !rules.access.grants(row.state, rules.now); });
    // A stranger who pays for something that is no plan of billing's is not a reader.
    const auto paid = std::ranges::find_if(sides.subscriptions, [&](const StripeSubscription& each) {
        return stripeGrants(each, rules) && (difference.hasReader() || rules.catalogue.plannedItem(each));
    });
    if (granting.isEmpty()) {
        return paid == sides.subscriptions.end()
                   ? std::nullopt
                   : std::optional(through(Harm::LockedOut, *paid, lockedOutSince(*paid, sides, rules)));
    }
    if (paid != sides.subscriptions.end()) {
        Instant lapse = rules.now;
        for (const SubscriptionRow& row : std::as_const(granting)) {
            lapse = std::max(lapse, rules.access.expiry(row.state.period.end).value_or(Instant::max()));
        }
        const auto lasting =
            std::ranges::find_if(sides.subscriptions, [&](const auto& each) { return outlasts(each, lapse, rules); });
        return lapse > rules.now + riskHorizon || lasting == sides.subscriptions.end()
                   ? std::nullopt
                   : std::optional(through(Harm::AtRisk, *lasting, lapse));
    }
    // A subscription that Stripe does not know may be paid in another account, so it proves nothing.
    const auto isUnpaid = [&](const SubscriptionRow& row) {
        return difference.subscription(row.stripeId) && !exemptions.contains(row.stripeId);
    };
    if (!std::ranges::all_of(granting, isUnpaid)) {
        return std::nullopt;
    }
    const StripeSubscription& ended = *difference.subscription(granting.first().stripeId);
    return through(Harm::Unpaid, ended, ended.endedAt);
}

QString affectedText(const QList<AffectedReader>& readers) {
    QStringList sentences;
    const auto tell = [&](Harm harm, const QString& one, const QString& many) {
        if (const qint64 count = std::ranges::count(readers, harm, &AffectedReader::harm); count > 0) {
            sentences.append(counted(count, one, many));
        }
    };
    tell(Harm::LockedOut, Tr::tr("%1 reader has paid and is locked out."),
         Tr::tr("%1 readers have paid and are locked out."));
    tell(Harm::AtRisk, Tr::tr("%1 will be locked out within 7 days."), Tr::tr("%1 will be locked out within 7 days."));
    tell(Harm::Unpaid, Tr::tr("%1 has access without paying."), Tr::tr("%1 have access without paying."));
    return sentences.join(' ');
}

} // namespace readerdesk
