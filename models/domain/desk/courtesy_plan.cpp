#include "models/domain/desk/courtesy_plan.h"

#include "models/domain/pipeline/health_checks.h"
#include "models/domain/repair/courtesy.h"

#include <algorithm>

namespace readerdesk {
namespace {

/// Where a courtesy goes. Either may be null.
struct Vessel {
    const SubscriptionRow* row = nullptr;
    const StripeSubscription* subscription = nullptr;
};

const StripeSubscription* paidWithoutPlanOrRow(const Sides& sides, const Rules& rules) {
    for (const Hold& hold : compare(sides, rules).held) {
        const StripeSubscription* subscription = sides.subscription(hold.subscriptionId);
        if (hold.obstacle == Obstacle::PriceWithoutPlan && !rowOf(sides.rows, hold.subscriptionId) &&
            stripeGrants(*subscription, rules)) {
            return subscription;
        }
    }
    return nullptr;
}

Vessel latestRow(const Sides& sides, const Rules& rules) {
    const RowIndex rows(sides.rows, rules);
    if (const SubscriptionRow* whole = rows.whole()) {
        // Access with no customer behind it is a gift, which nothing of ours would take back.
        const bool canEnd = !whole->isGift && !customersAtSite(sides.reader).isEmpty();
        return canEnd ? Vessel{whole, sides.subscription(whole->stripeId)} : Vessel{};
    }
    const auto rank = [&](const Vessel& each) {
        const bool holdsItsPlan = rules.vocabulary.traits.oneRowPerPlan && !each.row->state.isCanceled();
        return std::pair(holdsItsPlan, each.subscription->created);
    };
    Vessel latest;
    for (const StripeSubscription& subscription : sides.subscriptions) {
        const Vessel each{rows.byStripeId(subscription.id), &subscription};
        if (each.row && !each.row->isGift && !rules.catalogue.isAnothers(subscription) &&
            (!latest.row || rank(each) > rank(latest))) {
            latest = each;
        }
    }
    return latest;
}

Vessel vesselFor(const Courtesy& standing, bool namesPlan, const Sides& sides, const Rules& rules) {
    if (standing) {
        return {standing.row, sides.subscription(standing.row->stripeId)};
    }
    const Vessel latest = latestRow(sides, rules);
    const bool mayInsert = rules.writes.insert && !rules.vocabulary.traits.oneRowPerReader && sides.reader.canSubscribe;
    const StripeSubscription* unplanned = mayInsert ? paidWithoutPlanOrRow(sides, rules) : nullptr;
    return unplanned && (namesPlan || !latest.row) ? Vessel{nullptr, unplanned} : latest;
}

/// For statements that store more of Stripe's object than we compare. The planned end lets a site whose rule heeds one
/// end the access on time.
QJsonObject objectOfCourtesy(QJsonObject object, const SubscriptionState& state) {
    const auto endPeriod = [&](QJsonObject& holder) {
        if (holder.contains("current_period_end")) {
            holder["current_period_end"] = toUnix(*state.period.end);
        }
    };
    endPeriod(object);
    QJsonObject items = object["items"].toObject();
    QJsonArray data;
    for (const QJsonValue each : items["data"].toArray()) {
        QJsonObject item = each.toObject();
        endPeriod(item);
        data.append(item);
    }
    items["data"] = data;
    object["items"] = items;
    object["status"] = state.status;
    object["cancel_at"] = toUnix(*state.period.end);
    object["cancel_at_period_end"] = false;
    for (const char* cleared : {"canceled_at", "ended_at", "pause_collection", "trial_end"}) {
        object[QLatin1String(cleared)] = QJsonValue();
    }
    return object;
}

Change courtesyOn(const Vessel& vessel, const QString& planId, Instant until, const Sides& sides, const Rules& rules) {
    const SubscriptionRow* row = vessel.row;
    const QStringList& granting = rules.access.statuses;
    const MaybeInstant start = row ? row->state.period.start : vessel.subscription->period().start;
    Change change{.subscriptionId = row ? row->stripeId : vessel.subscription->id,
                  .reasonCode = courtesyGiven,
                  .before = row ? std::optional(*row) : std::nullopt,
                  .after = {.status = granting.contains("active") ? "active" : granting.value(0),
                            .planId = planId,
                            .period = {start, until}},
                  .unstored = unstoredFields(rules)};
    if (change.subscriptionId.isEmpty()) {
        change.subscriptionId = customersAtSite(sides.reader).value(0);
    }
    if (vessel.subscription) {
        change.object = objectOfCourtesy(vessel.subscription->object, change.after);
    }
    change.kind = classifyRewrite(row, change.after, rules);
    return change;
}

/// A courtesy could not get past the site's rule, or only by erasing when a pause began.
bool isWithheldBySite(const Vessel& vessel, const Sides& sides) {
    const StripeSubscription* subscription = vessel.subscription;
    return vessel.row && subscription && vessel.row->grants == false &&
           ((subscription->collectionPaused && !subscription->hasEnded()) ||
            sides.reader.furtherCustomers.contains(subscription->customerId));
}

bool fitsSupportsCap(const QList<LedgerChange>& changes, Instant until, Instant now) {
    const Instant from = until - courtesyWindow;
    auto used = until - now;
    for (auto each = changes.begin(); each != changes.end(); ++each) {
        if (each->reasonCode != QLatin1String(courtesyGiven)) {
            continue;
        }
        const auto next = std::find_if(each + 1, changes.end(), [](const LedgerChange& later) {
            return later.reasonCode.startsWith(QLatin1String(courtesyGiven));
        });
        const Instant end = std::min(each->after.period.end.value_or(each->at), next == changes.end() ? now : next->at);
        used += std::max(end, from) - std::max(each->at, from);
    }
    // The hour lets a courtesy that was just given by mistake be given again.
    return used <= supportsCourtesy + std::chrono::hours(1);
}

std::optional<NoCourtesy> whyNotForThisReader(const Courtesy& standing, Instant until, const Sides& sides,
                                              const Rules& rules) {
    if (!rules.writes.update) {
        return NoCourtesy::NoStatement;
    }
    if (sides.isBlocked()) {
        return NoCourtesy::Blocked;
    }
    if (hasAccessWithout(standing, sides, rules)) {
        return NoCourtesy::HasAccess;
    }
    if (!standing) {
        return std::nullopt;
    }
    if (closingOf(standing, sides, rules).reasonCode == QLatin1String(courtesyReplaced)) {
        return NoCourtesy::HasAccess;
    }
    return until > standing.decision->until() ? std::nullopt : std::optional(NoCourtesy::NotLonger);
}

} // namespace

std::variant<Change, NoCourtesy> planCourtesy(const ReaderFacts& facts, const CourtesyWish& wish) {
    const Rules& rules = facts.rules;
    const Sides sides = facts.sides();
    const Courtesy standing = standingCourtesy(sides.decisions, sides.rows, rules);
    if (const std::optional<NoCourtesy> refusal = whyNotForThisReader(standing, wish.until, sides, rules)) {
        return *refusal;
    }
    const Vessel vessel = vesselFor(standing, !wish.plan.isEmpty(), sides, rules);
    if (!vessel.row && !vessel.subscription) {
        return NoCourtesy::NoRow;
    }
    if (isWithheldBySite(vessel, sides)) {
        return NoCourtesy::SiteWithholds;
    }
    // Only a reconciliation ends a courtesy, so runs must be seen to happen.
    if (facts.stored.lastRun < rules.now - longestTimeBetweenRuns) {
        return NoCourtesy::NoRuns;
    }
    if (!wish.byEngineer && !fitsSupportsCap(facts.stored.changes, wish.until, rules.now)) {
        return NoCourtesy::OverCap;
    }
    QString planId = vessel.row ? vessel.row->state.planId : QString();
    if (!wish.plan.isEmpty()) {
        const auto plan = std::ranges::find_if(rules.catalogue.plans, [&](const Plan& each) {
            return each.name.compare(wish.plan.trimmed(), Qt::CaseInsensitive) == 0;
        });
        if (plan == rules.catalogue.plans.end() || (plan->id != planId && !rules.writesPlan())) {
            return NoCourtesy::NoSuchPlan;
        }
        planId = plan->id;
    }
    if (planId.isEmpty() && (!vessel.row || rules.vocabulary.traits.needsPlan)) {
        return NoCourtesy::NeedsPlan;
    }
    Change change = courtesyOn(vessel, planId, wish.until, sides, rules);
    if (change.revokes()) {
        return NoCourtesy::NotLonger;
    }
    return change;
}

bool mayGetCourtesy(const ReaderFacts& facts) {
    const auto plan = planCourtesy(facts, {facts.rules.now + std::chrono::days(1)});
    const NoCourtesy* refusal = std::get_if<NoCourtesy>(&plan);
    return !refusal || *refusal == NoCourtesy::NeedsPlan;
}

int courtesyDaysLeft(const QList<LedgerChange>& changes, Instant now) {
    std::chrono::days left = supportsCourtesy;
    while (left.count() > 0 && !fitsSupportsCap(changes, now + left, now)) {
        --left;
    }
    return static_cast<int>(left.count());
}

} // namespace readerdesk
