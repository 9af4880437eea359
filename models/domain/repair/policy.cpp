#include "models/domain/repair/policy.h"

#include <algorithm>

namespace readerdesk {
namespace {

using Objection = std::optional<Hold>;

/// The site allows one live row a plan.
const SubscriptionRow* rowInTheWay(const Change& change, const QList<SubscriptionRow>& rows) {
    const auto found = std::ranges::find_if(rows, [&](const SubscriptionRow& row) {
        return row.stripeId != change.subscriptionId && !row.state.isCanceled() &&
               row.state.planId == change.after.planId;
    });
    return change.after.isCanceled() || found == rows.end() ? nullptr : &*found;
}

/// The changes whose plan is free when their turn comes: endings first, then the other revocations.
QList<Change> inWritingOrder(QList<Change> waiting, QList<SubscriptionRow> rows) {
    std::ranges::stable_sort(waiting, {},
                             [](const Change& each) { return std::pair(!each.after.isCanceled(), !each.revokes()); });
    const auto isFree = [&](const Change& change) { return rowInTheWay(change, rows) == nullptr; };
    QList<Change> ordered;
    for (auto next = std::ranges::find_if(waiting, isFree); next != waiting.end();
         next = std::ranges::find_if(waiting, isFree)) {
        rows = rowsAfter(rows, {*next});
        ordered.append(*next);
        waiting.erase(next);
    }
    return ordered;
}

/// It ends a row that gives nothing, so that a paid one can have the plan.
bool clearsTheWay(const Change& change, const QList<SubscriptionRow>& after, const Rules& rules) {
    return change.after.isCanceled() && !change.revokes() && std::ranges::any_of(after, [&](const auto& row) {
               return row.state.planId == change.after.planId && rules.access.grants(row.state, rules.now);
           });
}

bool restores(const Change& change, const QList<SubscriptionRow>& after, const Rules& rules) {
    const bool gives = change.kind == ChangeKind::Grant || change.kind == ChangeKind::Extend;
    return (gives && rules.access.grants(change.after, rules.now)) || clearsTheWay(change, after, rules);
}

/// A canceled row never comes back by itself, and an idle one can keep the site from storing a paid one.
bool isAnEngineers(const Change& change, const QList<SubscriptionRow>& after, const Rules& rules) {
    const bool endsOrBeginsARow = change.after.isCanceled() || !change.before || change.revivesCanceledRow();
    return change.revokes() || (endsOrBeginsARow && !restores(change, after, rules));
}

Objection personsDecision(const Change& change, const Sides& sides, const Rules& rules, const Mandate& mandate) {
    const QString& id = change.subscriptionId;
    if (const Instant until = sides.exemptions.value(id); change.revokes() && until > rules.now) {
        return Hold{.subscriptionId = id, .obstacle = Obstacle::Exempt, .change = change, .exemptUntil = until};
    }
    if (mandate.overrulesStaff || !sides.handEdits.contains(id)) {
        return std::nullopt;
    }
    return holdBack(change,
                    sides.handEdits[id] == HandEdit::GaveAccess ? Obstacle::GivenByHand : Obstacle::EndedByHand);
}

Objection beyondMandate(const Change& change, const QList<SubscriptionRow>& after, const Rules& rules,
                        const Mandate& mandate) {
    const bool onlyRestores = mandate.restorationsOnly || !mandate.unlinking.isEmpty();
    if (mandate.leftOut.contains(change.subscriptionId) || (onlyRestores && !restores(change, after, rules))) {
        return holdBack(change, Obstacle::LeftOut);
    }
    if (!mandate.engineer && isAnEngineers(change, after, rules)) {
        return holdBack(change, Obstacle::NeedsEngineer);
    }
    if (const std::optional<Brake>& brake = mandate.brake;
        brake && (brake->obstacle == Obstacle::TooManyChanges ? change.kind != ChangeKind::Extend : change.revokes())) {
        return holdBack(change, brake->obstacle, QString::number(brake->limit));
    }
    return std::nullopt;
}

/// Whether the rows give the reader what this subscription pays for.
bool isMirrored(const StripeSubscription& paid, const QList<SubscriptionRow>& rows, const Rules& rules) {
    const SubscriptionRow* row = rowOf(rows, paid.id);
    return row && rules.access.grants(row->state, rules.now) &&
           row->state.planId == stateAtStripe(paid, rules.catalogue).planId;
}

/// A revocation stands if a paid row still gives all that this one gave, or if the reader is known to pay for no more.
Objection harmToAPayer(const Change& change, const QList<SubscriptionRow>& after, const Sides& sides,
                       const Rules& rules, const Mandate& mandate) {
    const StripeSubscription* unmirrored = nullptr;
    for (const StripeSubscription& each : sides.subscriptions) {
        if (!stripeGrants(each, rules)) {
            continue;
        }
        if (!isMirrored(each, after, rules)) {
            unmirrored = &each;
        } else if (!losesEntitlements(change.before->state.planId, rowOf(after, each.id)->state.planId,
                                      rules.catalogue)) {
            return std::nullopt;
        }
    }
    if (unmirrored || !sides.misplaced.isEmpty()) {
        return holdBack(change, Obstacle::PaysUnderHeld, unmirrored ? unmirrored->id : sides.misplaced.first());
    }
    for (const StripeSubscription& each : sides.paidElsewhere) {
        if (stripeGrants(each, rules)) {
            return holdBack(change, Obstacle::PaysElsewhere, each.customerId);
        }
    }
    if (!mandate.inFlight.isEmpty()) {
        // Customers are read one by one, so someone who has just moved between two can look as if they had left.
        return Hold{.subscriptionId = change.subscriptionId,
                    .obstacle = Obstacle::InFlight,
                    .change = change,
                    .waitsFor = *mandate.inFlight.cbegin()};
    }
    if (!sides.othersRead || !sides.unread.isEmpty()) {
        return holdBack(change, Obstacle::OthersUnread, sides.unread.values().value(0, sides.othersTrouble));
    }
    return std::nullopt;
}

/// `hold` is there only for the sake of `other`. If that one's change is merely put off, so is this, for its reason.
Hold waitingFor(const QString& other, Hold hold, const QList<Hold>& held) {
    const auto first = std::ranges::find(held, other, &Hold::subscriptionId);
    if (first == held.end() || (!first->change && first->reason() != HoldReason::Skipped)) {
        return hold;
    }
    return {hold.subscriptionId, first->obstacle, first->about, hold.change, first->exemptUntil, other};
}

/// Moves to `held` every change that meets an objection, and says whether there was one.
bool holdObjected(Comparison& comparison, const Sides& sides, const Rules& rules, const Mandate& mandate) {
    const QList<SubscriptionRow> after = rowsAfter(sides.rows, inWritingOrder(comparison.changes, sides.rows));
    const auto isHeld = [&](const Change& change) {
        const Objection objection = objectionTo(change, after, sides, rules, mandate);
        if (objection) {
            const bool forAnother = objection->obstacle == Obstacle::PaysUnderHeld;
            comparison.held.append(forAnother ? waitingFor(objection->about, *objection, comparison.held) : *objection);
        }
        return objection.has_value();
    };
    return comparison.changes.removeIf(isHeld) > 0;
}

} // namespace

std::optional<Hold> objectionTo(const Change& change, const QList<SubscriptionRow>& after, const Sides& sides,
                                const Rules& rules, const Mandate& mandate) {
    const QString& id = change.subscriptionId;
    if (sides.disowned.contains(id)) {
        const bool isAskedFor = mandate.engineer && sides.disowned[id] == mandate.unlinking;
        return isAskedFor ? Objection() : holdBack(change, Obstacle::Disowned, sides.disowned[id]);
    }
    if (mandate.inFlight.contains(id)) {
        return holdBack(change, Obstacle::InFlight);
    }
    Objection objection = personsDecision(change, sides, rules, mandate);
    objection = objection ? objection : beyondMandate(change, after, rules, mandate);
    if (objection || !change.revokes()) {
        return objection;
    }
    objection = harmToAPayer(change, after, sides, rules, mandate);
    const bool wasCounted = !mandate.revocable || mandate.revocable->contains(id);
    return objection || wasCounted ? objection : holdBack(change, Obstacle::Moved);
}

Comparison decide(const Sides& sides, const Rules& rules, const Mandate& mandate) {
    Comparison comparison = compare(sides, rules);
    for (Hold& hold : comparison.held) {
        if (mandate.inFlight.contains(hold.subscriptionId)) {
            hold = {hold.subscriptionId, Obstacle::InFlight};
        }
    }
    while (holdObjected(comparison, sides, rules, mandate)) {
    }
    const QList<Change> allowed = comparison.changes;
    comparison.changes = inWritingOrder(allowed, sides.rows);
    const QList<SubscriptionRow> after = rowsAfter(sides.rows, comparison.changes);
    comparison.keepsAccess = rules.access.grantsAny(after, rules.now);
    for (const Change& change : allowed) {
        if (std::ranges::count(comparison.changes, change.subscriptionId, &Change::subscriptionId) == 0) {
            const QString other = rowInTheWay(change, after)->stripeId;
            Hold hold = waitingFor(other, holdBack(change, Obstacle::SecondOnPlan, other), comparison.held);
            hold.change = hold.waitsFor.isEmpty() ? std::nullopt : hold.change;
            comparison.held.append(hold);
        }
    }
    return comparison;
}

bool needsOtherCustomers(const Sides& sides, const Rules& rules) {
    return !stripeGrantsAny(sides.subscriptions, rules) || decide(sides, rules).holds(Obstacle::OthersUnread);
}

Comparison asPreviewed(Comparison fresh, const Comparison& previewed) {
    if (std::ranges::equal(fresh.changes, previewed.changes, &Change::sameAs)) {
        for (qsizetype index = 0; index < fresh.changes.size(); ++index) {
            fresh.changes[index].cause = previewed.changes[index].cause;
        }
        return fresh;
    }
    for (const Change& change : previewed.changes) {
        if (std::ranges::count(fresh.changes, change.subscriptionId, &Change::subscriptionId) == 0 &&
            std::ranges::count(fresh.held, change.subscriptionId, &Hold::subscriptionId) == 0) {
            fresh.changes.append(change);
        }
    }
    return allHeld(std::move(fresh), Obstacle::Moved);
}

} // namespace readerdesk
