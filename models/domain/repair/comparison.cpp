#include "models/domain/repair/comparison.h"

#include <algorithm>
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
        if (rules.access.grants(after, rules.now) && !stripeGrants(subscription, rules)) {
            return Hold{subscription.id, Obstacle::EndlessRow, subscription.status};
        }
        if (after == row->state) {
            return {};
        }
    }
    Change change{.subscriptionId = subscription.id,
                  .before = row ? std::optional(*row) : std::nullopt,
                  .after = after,
                  .readAt = subscription.readAt};
    change.kind = classifyChange(change.stateBefore(), after, rules);
    change.reasonCode = reasonCodeFor(change, subscription);
    return change;
}

QString pricesOf(const StripeSubscription& subscription) {
    QStringList prices;
    std::ranges::transform(subscription.items, std::back_inserter(prices), &StripeItem::priceId);
    return prices.join(", ");
}

Finding compareOne(const StripeSubscription& subscription, const Sides& sides, const Rules& rules) {
    static const QStringList notRunning = {"canceled", "incomplete", "incomplete_expired", "paused"};
    const SubscriptionRow* row = sides.row(subscription.id);
    if ((!row || row->state.isCanceled()) && notRunning.contains(subscription.status)) {
        return {};
    }
    if (!row && !sides.hasReader()) {
        return Hold{subscription.id, Obstacle::NoReader, subscription.customerId};
    }
    SubscriptionState wanted = stateAtStripe(subscription, rules.catalogue);
    if (row && subscription.hasEnded()) {
        wanted.planId = row->state.planId;
        return changeTo(wanted, row, subscription, rules);
    }
    if (!rules.vocabulary.storableStatuses.contains(subscription.status)) {
        return Hold{subscription.id, Obstacle::StatusNotStorable, subscription.status};
    }
    if (wanted.planId.isEmpty()) {
        return Hold{subscription.id, Obstacle::PriceWithoutPlan, pricesOf(subscription)};
    }
    if (!row && !sides.reader.canSubscribe) {
        return Hold{subscription.id, Obstacle::NotAnAccount};
    }
    return changeTo(wanted, row, subscription, rules);
}

/// It leaves the marker alone: Stripe has said nothing about this.
Change endingOfDisowned(const SubscriptionRow& row, const Rules& rules) {
    SubscriptionState ended = row.state;
    ended.status = "canceled";
    return {row.stripeId, classifyChange(row.state, ended, rules), linkWithdrawn, row, ended};
}

/// For a row that has no subscription among the reader's.
Finding compareLoneRow(const SubscriptionRow& row, const Sides& sides, const Rules& rules) {
    if (sides.disowned.contains(row.stripeId)) {
        return endingOfDisowned(row, rules);
    }
    return !row.state.isCanceled() && sides.vanished.contains(row.stripeId)
               ? Finding(Hold{row.stripeId, Obstacle::Vanished})
               : Finding();
}

} // namespace

bool Comparison::revokes() const {
    return std::ranges::any_of(changes, &Change::revokes);
}

bool Comparison::holds(Obstacle obstacle) const {
    return std::ranges::count(held, obstacle, &Hold::obstacle) > 0;
}

QList<Change> Comparison::allChanges() const {
    QList<Change> all = changes;
    for (const Hold& hold : held) {
        if (hold.change) {
            all.append(*hold.change);
        }
    }
    return all;
}

Comparison compare(const Sides& sides, const Rules& rules) {
    Comparison comparison{
        .checked = static_cast<int>(sides.subscriptions.size() + sides.vanished.size() + sides.misplaced.size())};
    const auto keep = [&](const Finding& finding) {
        if (const Hold* hold = std::get_if<Hold>(&finding)) {
            comparison.held.append(*hold);
        } else if (const Change* change = std::get_if<Change>(&finding)) {
            comparison.changes.append(*change);
        }
    };
    // Of two that want one plan, the one that gives access gets it, and otherwise the older.
    QList<StripeSubscription> subscriptions = sides.subscriptions;
    std::ranges::sort(subscriptions, {}, [&](const StripeSubscription& each) {
        return std::tuple(!stripeGrants(each, rules), each.created, each.id);
    });
    for (const StripeSubscription& subscription : std::as_const(subscriptions)) {
        if (!sides.unread.contains(subscription.id)) {
            keep(compareOne(subscription, sides, rules));
        }
    }
    for (const SubscriptionRow& row : sides.rows) {
        if (!sides.subscription(row.stripeId)) {
            keep(compareLoneRow(row, sides, rules));
        }
    }
    for (const auto& [id, trouble] : sides.unread.asKeyValueRange()) {
        keep(Hold{id, Obstacle::Unread, trouble});
    }
    for (const QString& id : sides.misplaced) {
        keep(Hold{id, Obstacle::Misplaced});
    }
    return comparison;
}

Comparison allHeld(Comparison comparison, Obstacle obstacle, const QString& about) {
    for (const Change& change : std::exchange(comparison.changes, {})) {
        comparison.held.append(holdBack(change, obstacle, about));
    }
    return comparison;
}

} // namespace readerdesk
