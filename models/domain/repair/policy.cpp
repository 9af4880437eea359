#include "models/domain/repair/policy.h"

#include "models/domain/repair/fallback.h"
#include "models/domain/repair/writing_order.h"

#include <algorithm>

namespace readerdesk {
namespace {

using Objection = std::optional<Hold>;

/// How the reader would stand after some changes.
struct Aftermath {
    QSet<QString> grantingPlans;
    QSet<QString> paidPlans; ///< Those of the rows that give what a subscription pays for
    QString unmirrored;      ///< A paid subscription that no row honours
    QString payingElsewhere; ///< An unlinked customer
};

Aftermath aftermathOf(const QList<SubscriptionRow>& after, const Sides& sides, const Rules& rules) {
    Aftermath aftermath;
    for (const SubscriptionRow& row : after) {
        if (rules.access.grants(row, rules.now)) {
            aftermath.grantingPlans.insert(row.state.planId);
        }
    }
    const RowIndex rows(after, rules);
    for (const StripeSubscription& each : sides.subscriptions) {
        if (!stripeGrants(each, rules)) {
            continue;
        }
        const SubscriptionRow* row = rows.of(each);
        if (row && rules.access.grants(*row, rules.now) &&
            (row == rows.whole() || planAgrees(row->state.planId, each, rules))) {
            aftermath.paidPlans.insert(row->state.planId);
        } else {
            aftermath.unmirrored = each.id;
        }
    }
    const auto paying =
        std::ranges::find_if(sides.paidElsewhere, [&](const auto& each) { return stripeGrants(each, rules); });
    aftermath.payingElsewhere = paying == sides.paidElsewhere.end() ? QString() : paying->customerId;
    return aftermath;
}

/// It ends a row that gives nothing, so that a paid one can have the plan.
bool clearsTheWay(const Change& change, const Aftermath& after, const Rules& rules) {
    return rules.vocabulary.traits.oneRowPerPlan && change.after.isCanceled() && !change.revokes() &&
           after.grantingPlans.contains(change.after.planId);
}

bool restores(const Change& change, const Aftermath& after, const Rules& rules) {
    const bool gives = change.kind == ChangeKind::Grant || change.kind == ChangeKind::Extend;
    return (gives && rules.access.grants(change.after, rules.now)) || clearsTheWay(change, after, rules);
}

/// A canceled row never comes back by itself, and an idle one can keep the site from storing a paid one.
bool isAnEngineers(const Change& change, const Aftermath& after, const Rules& rules) {
    const bool endsOrBeginsARow = change.after.isCanceled() || !change.before || change.revivesCanceledRow();
    // A site's own rule may heed a planned ending, which the write brings along.
    const bool plansAnEnding =
        change.before && change.before->grants == true &&
        (change.object["cancel_at_period_end"].toBool() || change.object["cancel_at"].isDouble());
    return change.revokes() || plansAnEnding || (endsOrBeginsARow && !restores(change, after, rules));
}

Objection standingOrder(const Change& change, const Sides& sides, const Rules& rules) {
    const QString& id = change.subscriptionId;
    if (const Instant until = sides.exemptions.value(id); change.revokes() && until > rules.now) {
        return Hold{.subscriptionId = id, .obstacle = Obstacle::Exempt, .change = change, .exemptUntil = until};
    }
    if (sides.isBlocked() && !change.revokes() && rules.access.grants(change.after, rules.now)) {
        return holdBack(change, Obstacle::Blocked);
    }
    return std::nullopt;
}

Objection staffsEdit(const Change& change, const Sides& sides, const Mandate& mandate) {
    const QString& id = change.subscriptionId;
    if (mandate.overrulesStaff || !sides.handEdits.contains(id)) {
        return std::nullopt;
    }
    return holdBack(change,
                    sides.handEdits[id] == HandEdit::GaveAccess ? Obstacle::GivenByHand : Obstacle::EndedByHand);
}

bool isLeftOut(const Change& change, const Aftermath& after, const Rules& rules, const Mandate& mandate) {
    const bool onlyRestores = mandate.restorationsOnly || !mandate.unlinking.isEmpty();
    return mandate.leftOut.contains(change.subscriptionId) || (onlyRestores && !restores(change, after, rules));
}

/// Its end was decided when it was given, so it needs no engineer, no brake holds it, and Stripe has no say.
Objection againstClosingCourtesy(const Change& change, const Aftermath& after, const Rules& rules,
                                 const Mandate& mandate) {
    if (isLeftOut(change, after, rules, mandate)) {
        return holdBack(change, Obstacle::LeftOut);
    }
    const bool isEarly = change.reasonCode == QLatin1String(courtesyReplaced) && after.paidPlans.isEmpty();
    return isEarly ? Objection(holdBack(change, Obstacle::CourtesyStands)) : std::nullopt;
}

Objection beyondMandate(const Change& change, const Aftermath& after, const Rules& rules, const Mandate& mandate) {
    if (isLeftOut(change, after, rules, mandate)) {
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

/// A revocation stands if a paid row still gives all that this one gave, or if the reader is known to pay for no more.
Objection harmToAPayer(const Change& change, const Aftermath& after, const Sides& sides, const Rules& rules,
                       const Mandate& mandate) {
    const auto givesAsMuch = [&](const QString& planId) {
        return !losesEntitlements(change.before->state.planId, planId, rules.catalogue);
    };
    if (std::ranges::any_of(after.paidPlans, givesAsMuch)) {
        return std::nullopt;
    }
    if (const QString paid = after.unmirrored.isEmpty() ? sides.misplaced.value(0) : after.unmirrored;
        !paid.isEmpty()) {
        return holdBack(change, Obstacle::PaysUnderHeld, paid);
    }
    if (!after.payingElsewhere.isEmpty()) {
        return holdBack(change, Obstacle::PaysElsewhere, after.payingElsewhere);
    }
    if (!mandate.inFlight.isEmpty()) {
        // Customers are read one by one, so someone who has just moved between two can look as if they had left.
        return Hold{.subscriptionId = change.subscriptionId,
                    .obstacle = Obstacle::InFlight,
                    .change = change,
                    .waitsFor = *mandate.inFlight.cbegin()};
    }
    if (!sides.othersRead || !sides.unread.isEmpty()) {
        return holdBack(change, Obstacle::OthersUnread,
                        sides.unread.isEmpty() ? sides.othersTrouble : *sides.unread.cbegin());
    }
    return std::nullopt;
}

Objection objectionOnItsMerits(const Change& change, const Aftermath& after, const Sides& sides, const Rules& rules,
                               const Mandate& mandate) {
    const QString& id = change.subscriptionId;
    if (sides.disowned.contains(id)) {
        const bool isAskedFor = mandate.engineer && sides.disowned[id] == mandate.unlinking;
        return isAskedFor ? Objection() : holdBack(change, Obstacle::Disowned, sides.disowned[id]);
    }
    if (mandate.inFlight.contains(id) && change.reasonCode != QLatin1String(courtesyEnded)) {
        return holdBack(change, Obstacle::InFlight);
    }
    Objection objection = standingOrder(change, sides, rules);
    if (objection || change.closesCourtesy()) {
        return objection ? objection : againstClosingCourtesy(change, after, rules, mandate);
    }
    objection = staffsEdit(change, sides, mandate);
    objection = objection ? objection : beyondMandate(change, after, rules, mandate);
    if (objection || !change.revokes()) {
        return objection;
    }
    objection = harmToAPayer(change, after, sides, rules, mandate);
    const bool wasCounted = !mandate.revocable || mandate.revocable->contains(id);
    return objection || wasCounted ? objection : holdBack(change, Obstacle::Moved);
}

/// The want of a statement comes last, so that the site's sync command is offered only for what may be changed.
Objection firstObjection(const Change& change, const Aftermath& after, const Sides& sides, const Rules& rules,
                         const Mandate& mandate) {
    Objection objection = objectionOnItsMerits(change, after, sides, rules, mandate);
    if (objection || !mandate.byStatement || hasStatementFor(change, rules)) {
        return objection;
    }
    return holdBack(change, Obstacle::NoStatement, syncCommandFor(change, rules));
}

/// The holds so far, by subscription.
class Holds {
public:
    explicit Holds(QList<Hold>& held) : m_held(&held) {
        for (qsizetype index = 0; index < held.size(); ++index) {
            m_places.insert(held.at(index).subscriptionId, index);
        }
    }

    void add(const Hold& hold) {
        m_places.insert(hold.subscriptionId, m_held->size());
        m_held->append(hold);
    }

    /// `hold` is there only for the sake of `other`. If that one's change is merely put off, so is this, for its
    /// reason.
    Hold waitingFor(const QString& other, Hold hold) const {
        const Hold* first = m_places.contains(other) ? &m_held->at(m_places[other]) : nullptr;
        if (!first || first->obstacle == Obstacle::CourtesyStands ||
            (!first->change && first->reason() != HoldReason::Skipped)) {
            return hold;
        }
        return {hold.subscriptionId, first->obstacle, first->about, hold.change, first->exemptUntil, other};
    }

private:
    QList<Hold>* m_held;
    QHash<QString, qsizetype> m_places;
};

/// Moves to `holds` every change that meets an objection, and says whether there was one.
bool holdObjected(QList<Change>& changes, Holds& holds, const Sides& sides, const Rules& rules,
                  const Mandate& mandate) {
    const Aftermath after =
        aftermathOf(rowsAfter(sides.rows, inWritingOrder(changes, sides.rows, rules)), sides, rules);
    const auto isHeld = [&](const Change& change) {
        const Objection objection = firstObjection(change, after, sides, rules, mandate);
        if (objection) {
            const bool forAnother = objection->obstacle == Obstacle::PaysUnderHeld;
            holds.add(forAnother ? holds.waitingFor(objection->about, *objection) : *objection);
        }
        return objection.has_value();
    };
    return changes.removeIf(isHeld) > 0;
}

} // namespace

std::optional<Hold> objectionTo(const Change& change, const QList<SubscriptionRow>& after, const Sides& sides,
                                const Rules& rules, const Mandate& mandate) {
    return firstObjection(change, aftermathOf(after, sides, rules), sides, rules, mandate);
}

Comparison decide(const Sides& sides, const Rules& rules, const Mandate& mandate) {
    Comparison comparison = compare(sides, rules);
    for (Hold& hold : comparison.held) {
        if (mandate.inFlight.contains(hold.subscriptionId)) {
            hold = {hold.subscriptionId, Obstacle::InFlight};
        }
    }
    Holds holds(comparison.held);
    QList<Change> allowed = comparison.changes;
    while (!allowed.isEmpty() && holdObjected(allowed, holds, sides, rules, mandate)) {
    }
    comparison.changes = inWritingOrder(allowed, sides.rows, rules);
    const QList<SubscriptionRow> after = rowsAfter(sides.rows, comparison.changes);
    comparison.keepsAccess = rules.access.grantsAny(after, rules.now);
    const QSet<QString> written = subscriptionsOf(comparison.changes);
    const PlanHolders holders(after, rules);
    for (const Change& change : std::as_const(allowed)) {
        if (!written.contains(change.subscriptionId)) {
            const QString other = holders.inTheWayOf(change);
            Hold hold = holds.waitingFor(other, holdBack(change, Obstacle::SecondOnPlan, other));
            hold.change = hold.waitsFor.isEmpty() ? std::nullopt : hold.change;
            holds.add(hold);
        }
    }
    comparison.held.removeIf([](const Hold& hold) { return hold.obstacle == Obstacle::CourtesyStands; });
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
    const QSet<QString> differing = subscriptionsOf(fresh.changes) + subscriptionsOf(fresh.held);
    for (const Change& change : previewed.changes) {
        if (!differing.contains(change.subscriptionId)) {
            fresh.changes.append(change);
        }
    }
    return allHeld(std::move(fresh), Obstacle::Moved);
}

} // namespace readerdesk
