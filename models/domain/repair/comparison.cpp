#include "models/domain/repair/comparison.h"

#include "models/core/text.h"
#include "models/wording/source/fields.h"
#include "models/wording/times.h"

#include <variant>

namespace readerdesk {
namespace {

using Finding = std::variant<std::monostate, Change, Hold>;

QString reasonCodeFor(const Change& change, const StripeSubscription& subscription) {
    if (!change.before) {
        return "missing_in_billing";
    }
    const SubscriptionState& before = change.before->state;
    if (change.after.isCanceled()) {
        return subscription.cancellationReason == u"payment_failed" ? "canceled_for_nonpayment" : "canceled_at_stripe";
    }
    if (before.isCanceled()) {
        return "still_live_at_stripe";
    }
    if (before.planId != change.after.planId) {
        return "plan_changed_at_stripe";
    }
    if (change.kind == ChangeKind::Extend) {
        return "renewed_at_stripe";
    }
    if (before.status != change.after.status) {
        return "status_changed_at_stripe";
    }
    return before.period != change.after.period ? "period_changed_at_stripe" : "cancellation_changed_at_stripe";
}

Finding changeTo(SubscriptionState after, const SubscriptionRow* row, const StripeSubscription& subscription,
                 const Rules& rules) {
    if (row) {
        const Period& stored = row->state.period;
        const bool becomesGranting =
            !rules.access.statuses.contains(row->state.status) && rules.access.statuses.contains(after.status);
        // A null period is no difference, and filling it in could only shorten access.
        const auto merged = [&](MaybeInstant ours, MaybeInstant theirs) {
            return theirs && (ours || becomesGranting) ? theirs : ours;
        };
        after.period = {merged(stored.start, after.period.start), merged(stored.end, after.period.end)};
        if (after == row->state) {
            return {};
        }
    }
    Change change{.subscriptionId = subscription.id,
                  .before = row ? std::optional(*row) : std::nullopt,
                  .after = after,
                  .readAt = subscription.readAt};
    change.kind = classifyChange(change.stateBefore(), after, rules.access, rules.catalogue);
    change.reasonCode = reasonCodeFor(change, subscription);
    return change;
}

Hold holdForUnknownPlan(const StripeSubscription& subscription) {
    QStringList prices;
    for (const StripeItem& item : subscription.items) {
        prices.append(item.priceId);
    }
    return {subscription.id, HoldReason::UnknownPlan,
            Tr::tr("Billing has no plan for the price of %1: %2.").arg(subscription.id, prices.join(", "))};
}

Finding compareOne(const StripeSubscription& subscription, const SubscriptionRow* row, const Reader& reader,
                   const Rules& rules) {
    static const QStringList notRunning = {"canceled", "incomplete", "incomplete_expired", "paused"};
    if ((!row || row->state.isCanceled()) && notRunning.contains(subscription.status)) {
        return {};
    }
    SubscriptionState wanted = stateAtStripe(subscription, rules.catalogue);
    if (row && subscription.hasEnded()) {
        wanted.planId = row->state.planId;
        return changeTo(wanted, row, subscription, rules);
    }
    if (!rules.vocabulary.storableStatuses.contains(subscription.status)) {
        return Hold{subscription.id, HoldReason::NeedsDecision,
                    Tr::tr("At Stripe, %1 is %2, which billing cannot store.")
                        .arg(subscription.id, statusText(subscription.status))};
    }
    if (wanted.planId.isEmpty()) {
        return holdForUnknownPlan(subscription);
    }
    if (!row && !reader.canSubscribe) {
        return Hold{subscription.id, HoldReason::NeedsDecision,
                    Tr::tr("Billing keeps subscriptions only for accounts, and the reader who has %1 is a single user.")
                        .arg(subscription.id)};
    }
    return changeTo(wanted, row, subscription, rules);
}

const SubscriptionRow* rowInTheWay(const Change& change, const QList<SubscriptionRow>& rows) {
    const auto found = std::ranges::find_if(rows, [&](const SubscriptionRow& row) {
        return row.stripeId != change.subscriptionId && !row.state.isCanceled() &&
               row.state.planId == change.after.planId;
    });
    return change.after.isCanceled() || found == rows.end() ? nullptr : &*found;
}

/// Billing allows one live row a plan, so each change waits until its plan is free.
void schedule(QList<Change> waiting, QList<SubscriptionRow> rows, const Catalogue& catalogue, Comparison& comparison) {
    std::ranges::stable_sort(waiting, {}, [](const Change& change) {
        return std::pair(!change.after.isCanceled(), change.kind != ChangeKind::Revoke);
    });
    const auto isFree = [&](const Change& change) { return rowInTheWay(change, rows) == nullptr; };
    for (auto next = std::ranges::find_if(waiting, isFree); next != waiting.end();
         next = std::ranges::find_if(waiting, isFree)) {
        rows = rowsAfter(rows, {*next});
        comparison.changes.append(*next);
        waiting.erase(next);
    }
    for (const Change& change : waiting) {
        const QString other = rowInTheWay(change, rows)->stripeId;
        const auto held = std::ranges::find(comparison.held, other, &Hold::subscriptionId);
        if (held != comparison.held.end() && held->change) {
            comparison.held.append(holdBack(
                change, held->reason,
                Tr::tr("%1 has to wait for the change to %2, on the same plan.").arg(change.subscriptionId, other)));
        } else {
            comparison.held.append(
                {change.subscriptionId, HoldReason::NeedsDecision,
                 Tr::tr("%1 is a second subscription to %2, beside %3, and billing can store only one.")
                     .arg(change.subscriptionId, catalogue.planName(change.after.planId), other)});
        }
    }
}

/// A reader who pays under a subscription that is held must not lose the access that an older one still gives.
bool wouldLockOutAPayer(const Sides& sides, const QList<Change>& changes, const Rules& rules) {
    return stripeGrantsAny(sides.subscriptions, rules) && rules.access.grantsAny(sides.rows, rules.now) &&
           !rules.access.grantsAny(rowsAfter(sides.rows, changes), rules.now);
}

QList<Change> holdLastAccess(const QList<Change>& wanted, Comparison& comparison) {
    QList<Change> rest;
    for (const Change& change : wanted) {
        if (change.kind == ChangeKind::Revoke) {
            comparison.held.append(
                {change.subscriptionId, HoldReason::NeedsDecision,
                 Tr::tr("Changing %1 would lock out a reader who pays under another subscription, which is held.")
                     .arg(change.subscriptionId)});
        } else {
            rest.append(change);
        }
    }
    return rest;
}

} // namespace

std::optional<SubscriptionState> Change::stateBefore() const {
    return before ? std::optional(before->state) : std::nullopt;
}

bool Change::sameAs(const Change& other) const {
    return subscriptionId == other.subscriptionId && after == other.after && stateBefore() == other.stateBefore() &&
           (!before || before->version == other.before->version);
}

Comparison compare(const Sides& sides, const Rules& rules, const Policy& policy) {
    Comparison comparison;
    comparison.checked = sides.subscriptions.size() + sides.vanished.size() + sides.misplaced.size();
    const auto rowOf = [&](const QString& id) {
        const auto found = std::ranges::find(sides.rows, id, &SubscriptionRow::stripeId);
        return found == sides.rows.end() ? nullptr : &*found;
    };

    // Of two that want one plan, the one that gives access gets it, and otherwise the older.
    QList<StripeSubscription> subscriptions = sides.subscriptions;
    std::ranges::sort(subscriptions, {}, [&](const StripeSubscription& each) {
        return std::tuple(!stripeGrants(each, rules), each.created, each.id);
    });
    QList<Change> wanted;
    for (const StripeSubscription& subscription : subscriptions) {
        const Finding finding = compareOne(subscription, rowOf(subscription.id), sides.reader, rules);
        if (const Hold* hold = std::get_if<Hold>(&finding)) {
            comparison.held.append(*hold);
        } else if (const Change* change = std::get_if<Change>(&finding)) {
            if (const std::optional<Hold> objection = policy ? policy(*change) : std::nullopt) {
                comparison.held.append(*objection);
            } else {
                wanted.append(*change);
            }
        }
    }
    for (const QString& id : sides.vanished) {
        if (const SubscriptionRow* row = rowOf(id); row && !row->state.isCanceled()) {
            comparison.held.append({id, HoldReason::NotFoundAtStripe,
                                    Tr::tr("Billing has the subscription %1, and Stripe does not know it.").arg(id)});
        }
    }
    for (const QString& id : sides.misplaced) {
        comparison.held.append({id, HoldReason::NeedsDecision,
                                Tr::tr("Stripe has %1 as this reader's, and billing as another reader's.").arg(id)});
    }
    Comparison whole = comparison;
    schedule(wanted, sides.rows, rules.catalogue, whole);
    if (!wouldLockOutAPayer(sides, whole.changes, rules)) {
        return whole;
    }
    schedule(holdLastAccess(wanted, comparison), sides.rows, rules.catalogue, comparison);
    return comparison;
}

std::optional<Hold> holdRevocations(const Change& change) {
    if (change.kind != ChangeKind::Revoke) {
        return std::nullopt;
    }
    return holdBack(
        change, HoldReason::NeedsEngineer,
        Tr::tr("The change to %1 takes access away, which only an engineer may do.").arg(change.subscriptionId));
}

Comparison heldAsMoved(Comparison comparison) {
    for (const Change& change : std::exchange(comparison.changes, {})) {
        comparison.held.append(
            holdBack(change, HoldReason::ChangedMeanwhile,
                     Tr::tr("Billing or Stripe changed in the meantime, so %1 was left as it is. Look again.")
                         .arg(change.subscriptionId)));
    }
    return comparison;
}

Hold holdBack(const Change& change, HoldReason reason, const QString& message) {
    return {change.subscriptionId, reason, message, change};
}

SubscriptionState stateAtStripe(const StripeSubscription& subscription, const Catalogue& catalogue) {
    const StripeItem* item = catalogue.plannedItem(subscription);
    return {.status = subscription.hasEnded() ? "canceled" : subscription.status,
            .planId = item ? catalogue.byPrice(item->priceId)->id : QString(),
            .period = catalogue.periodOf(subscription),
            .cancelAtPeriodEnd = subscription.cancelAtPeriodEnd,
            .canceledAt = subscription.canceledAt};
}

bool stripeGrants(const StripeSubscription& subscription, const Rules& rules) {
    return rules.access.grants(subscription.status, rules.catalogue.periodOf(subscription).end, rules.now);
}

bool stripeGrantsAny(const QList<StripeSubscription>& subscriptions, const Rules& rules) {
    return std::ranges::any_of(subscriptions, [&](const auto& each) { return stripeGrants(each, rules); });
}

QList<SubscriptionRow> rowsAfter(QList<SubscriptionRow> rows, const QList<Change>& changes) {
    for (const Change& change : changes) {
        const auto row = std::ranges::find(rows, change.subscriptionId, &SubscriptionRow::stripeId);
        if (row == rows.end()) {
            rows.append({.stripeId = change.subscriptionId, .state = change.after});
        } else {
            row->state = change.after;
        }
    }
    return rows;
}

QString changeText(const Change& change, const Catalogue& catalogue) {
    const SubscriptionState& after = change.after;
    const QString plan = catalogue.planName(after.planId);
    const QString dated = after.period.end ? Tr::tr("%1 until %2").arg(plan, dayText(*after.period.end)) : plan;
    if (after.isCanceled()) {
        return Tr::tr("End %1").arg(plan);
    }
    if (change.kind == ChangeKind::Grant || !change.before) {
        return Tr::tr("Grant %1").arg(dated);
    }
    const SubscriptionState& before = change.before->state;
    if (before.planId != after.planId) {
        return Tr::tr("Move from %1 to %2").arg(catalogue.planName(before.planId), dated);
    }
    if (change.kind == ChangeKind::Extend) {
        return Tr::tr("Extend %1").arg(dated);
    }
    if (before.status != after.status) {
        return Tr::tr("Mark %1 as %2").arg(plan, statusText(after.status));
    }
    return (change.kind == ChangeKind::Revoke ? Tr::tr("Shorten to %1") : Tr::tr("Correct the details of %1"))
        .arg(dated);
}

} // namespace readerdesk
