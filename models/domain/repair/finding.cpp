#include "models/domain/repair/finding.h"

#include "models/domain/repair/comparison.h"
#include "models/domain/repair/courtesy.h"

#include <algorithm>

namespace readerdesk {
namespace {

QString reasonCodeFor(const Change& change, const StripeSubscription& subscription, const Rules& rules) {
    if (!change.before || (change.before->stripeId != subscription.id && !rules.vocabulary.traits.oneRowPerReader)) {
        return "missing_in_billing";
    }
    const SubscriptionState& before = change.before->state;
    if (subscription.hasEnded()) {
        return subscription.cancellationReason == u"payment_failed" ? "canceled_for_nonpayment" : "canceled_at_stripe";
    }
    if (before == change.after) {
        return accessDiffers;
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

/// What the row should hold.
SubscriptionState mirrorOf(const StripeSubscription& subscription, const SubscriptionRow* row, const Rules& rules) {
    SubscriptionState after = asStored(stateAtStripe(subscription, rules), row, rules);
    if (rules.keepsOnlyAFlag() && !stripeGrants(subscription, rules)) {
        after.status = "canceled";
    }
    if (!row) {
        return after;
    }
    const SubscriptionState& stored = row->state;
    const bool becomesGranting =
        !rules.access.statuses.contains(stored.status) && rules.access.statuses.contains(after.status);
    // A null period is no difference, and filling it in could only shorten access.
    const auto merged = [&](MaybeInstant ours, MaybeInstant theirs) {
        return theirs && (ours || becomesGranting) ? theirs : ours;
    };
    after.period = {merged(stored.period.start, after.period.start), merged(stored.period.end, after.period.end)};
    const bool fillsPlan = stored.planId.isEmpty() && becomesGranting && subscription.items.size() == 1;
    if (subscription.hasEnded() || (!fillsPlan && planAgrees(stored.planId, subscription, rules))) {
        after.planId = stored.planId;
    }
    return after;
}

/// A site may stamp a cancellation by its own clock, which is no difference once both times are past.
bool holdsAlready(const SubscriptionState& stored, SubscriptionState wanted, Instant now) {
    if (stored.canceledAt.value_or(Instant::max()) <= now && wanted.canceledAt.value_or(Instant::max()) <= now) {
        wanted.canceledAt = stored.canceledAt;
    }
    return stored == wanted;
}

Change rewrite(const SubscriptionRow* row, const StripeSubscription& subscription, const Rules& rules) {
    Change change{.subscriptionId = subscription.id,
                  .before = row ? std::optional(*row) : std::nullopt,
                  .after = mirrorOf(subscription, row, rules),
                  .readAt = subscription.readAt,
                  .unstored = unstoredFields(rules),
                  .object = subscription.object};
    change.kind = classifyRewrite(row, change.after, rules);
    change.reasonCode = reasonCodeFor(change, subscription, rules);
    return change;
}

QString pricesOf(const StripeSubscription& subscription) {
    QStringList prices;
    std::ranges::transform(subscription.items, std::back_inserter(prices), &StripeItem::priceId);
    return prices.join(", ");
}

std::optional<Hold> whyUnstorable(const StripeSubscription& subscription, bool hasRow, const Rules& rules) {
    if (subscription.hasEnded()) {
        return std::nullopt;
    }
    if (!rules.canStore(subscription.status)) {
        return Hold{subscription.id, Obstacle::StatusNotStorable, subscription.status};
    }
    const bool needsPlan =
        rules.vocabulary.traits.needsPlan || (!hasRow && rules.stores(Field::Plan) && !rules.catalogue.anyPrice);
    if (needsPlan && !rules.catalogue.plannedItem(subscription)) {
        return Hold{subscription.id, Obstacle::PriceWithoutPlan, pricesOf(subscription)};
    }
    return std::nullopt;
}

bool wasEndedByDecision(const QString& subscriptionId, const Sides& sides) {
    return std::ranges::any_of(sides.decisions, [&](const Decision& each) {
        return each.kind == Decision::Kind::Ending && each.subscriptionId == subscriptionId;
    });
}

/// The row that a paid subscription's metadata names, if a late event of an ended one has been written over it. The
/// site goes on writing to that row, and would pass over a new one.
const SubscriptionRow* overwrittenRowOf(const StripeSubscription& paid, const Sides& sides, const Rules& rules) {
    for (const QJsonValue named : paid.metadata) {
        const auto row = std::ranges::find(sides.rows, named.toString(), &SubscriptionRow::id);
        if (row == sides.rows.end() || rules.access.grants(*row, rules.now)) {
            continue;
        }
        const auto other = std::ranges::find(sides.subscriptions, row->stripeId, &StripeSubscription::id);
        if (other != sides.subscriptions.end() && other->hasEnded()) {
            return &*row;
        }
    }
    return nullptr;
}

} // namespace

Finding rewriteIfStorable(const SubscriptionRow& row, const StripeSubscription& subscription, const Rules& rules) {
    const std::optional<Hold> hold = whyUnstorable(subscription, true, rules);
    return hold ? Finding(*hold) : Finding(rewrite(&row, subscription, rules));
}

Finder::Finder(const Sides& sides, const Rules& rules)
    : m_sides(&sides), m_rules(&rules), m_rows(sides.rows, rules),
      m_hasAccess(hasAccessWithout(standingCourtesy(sides.decisions, sides.rows, rules), sides, rules)),
      m_siteAnswers(
          std::ranges::any_of(sides.rows, [](const SubscriptionRow& row) { return row.grants.has_value(); })) {
    for (const StripeSubscription& each : sides.subscriptions) {
        if (m_rows.byStripeId(each.id) && (!m_newest || each.created > m_newest->created)) {
            m_newest = &each;
        }
        const bool mayTakeBack = rules.vocabulary.traits.updateWithoutRow == UpdateWithoutRow::OverwritesAnother &&
                                 !m_rows.of(each) && stripeGrants(each, rules);
        const SubscriptionRow* row = mayTakeBack ? overwrittenRowOf(each, sides, rules) : nullptr;
        if (row && m_takenBack.key(row).isEmpty()) {
            m_takenBack.insert(each.id, row);
        }
    }
}

Finding Finder::of(const StripeSubscription& subscription) const {
    const SubscriptionRow* row = m_rows.of(subscription);
    const bool losesItsRow = row && !m_takenBack.key(row).isEmpty();
    return against(losesItsRow ? nullptr : m_takenBack.value(subscription.id, row), subscription);
}

Finding Finder::against(const SubscriptionRow* row, const StripeSubscription& subscription) const {
    static const QStringList notRunning = {"canceled", "incomplete", "incomplete_expired", "paused"};
    const Rules& rules = *m_rules;
    const bool isIdle =
        !row || ((row->state.isCanceled() || row->stripeId.isEmpty()) && !rules.access.grants(*row, rules.now));
    if ((isIdle && notRunning.contains(subscription.status)) || (row && row->isGift)) {
        return {};
    }
    if (isIdle && wasEndedByDecision(subscription.id, *m_sides) && !stripeGrants(subscription, rules)) {
        return {};
    }
    if (rules.catalogue.isAnothers(subscription) && (isIdle || rules.catalogue.anyPrice)) {
        return {};
    }
    if (!row && !m_sides->hasReader()) {
        return Hold{subscription.id, Obstacle::NoReader, subscription.customerId};
    }
    // A new row that gives nothing gains nothing, and the site's rule might look at it instead of the paid one.
    if (!row && m_siteAnswers && !stripeGrants(subscription, rules)) {
        return {};
    }
    if (const std::optional<Hold> hold = whyUnstorable(subscription, row != nullptr, rules)) {
        return *hold;
    }
    if (row) {
        return againstRow(*row, subscription);
    }
    if (rules.ignoresLinks() && !customersAtSite(m_sides->reader).contains(subscription.customerId)) {
        return Hold{subscription.id, Obstacle::FurtherCustomer, subscription.customerId};
    }
    return m_sides->reader.canSubscribe ? Finding(rewrite(nullptr, subscription, rules))
                                        : Finding(Hold{subscription.id, Obstacle::NotAnAccount});
}

Finding Finder::againstRow(const SubscriptionRow& row, const StripeSubscription& subscription) const {
    const Rules& rules = *m_rules;
    Change change = rewrite(&row, subscription, rules);
    const bool entitled = stripeGrants(subscription, rules);
    if (rules.access.grants(change.after, rules.now) && !entitled) {
        return Hold{subscription.id, Obstacle::EndlessRow, subscription.status};
    }
    const bool fieldsAgree = row.stripeId == subscription.id && holdsAlready(row.state, change.after, rules.now);
    const bool grants = rules.access.grants(row, rules.now);
    if (grants == rules.access.grants(row.state, rules.now)) {
        return fieldsAgree ? Finding() : Finding(change);
    }
    // From here on the site's own answer goes against what its row says.
    if (grants) {
        // An ending is written with all that belongs to it, which the site may have left out.
        const bool isSitesRule = fieldsAgree && !subscription.hasEnded();
        return isSitesRule ? Finding(Hold{subscription.id, Obstacle::SiteGrants, subscription.status})
                           : Finding(change);
    }
    if (!entitled) {
        return change;
    }
    // A newer subscription that is paid as well gives the access, once its own row is right.
    if (m_hasAccess || (m_newest && m_newest->created > subscription.created && stripeGrants(*m_newest, rules))) {
        change.kind = ChangeKind::Correct;
        return fieldsAgree ? Finding() : Finding(change);
    }
    const std::optional<Hold> withheld = whyWithheld(subscription);
    return withheld ? Finding(*withheld) : Finding(change);
}

/// With none of these in sight, a column that we do not compare is out of date, and a write brings it up.
std::optional<Hold> Finder::whyWithheld(const StripeSubscription& subscription) const {
    if (subscription.collectionPaused) {
        return Hold{subscription.id, Obstacle::CollectionPaused};
    }
    if (m_sides->reader.furtherCustomers.contains(subscription.customerId)) {
        return Hold{subscription.id, Obstacle::FurtherCustomer, subscription.customerId};
    }
    if (m_newest && m_newest->created > subscription.created) {
        return Hold{subscription.id, Obstacle::HiddenByNewer, m_newest->id};
    }
    return std::nullopt;
}

Finding Finder::ofWholeReader(const QList<const StripeSubscription*>& subscriptions) const {
    const Rules& rules = *m_rules;
    const SubscriptionRow* row = m_rows.whole();
    const auto isOwn = [&](const StripeSubscription* each) { return row && row->stripeId == each->id; };
    const auto rank = [&](const StripeSubscription* each) {
        return std::tuple(stripeGrants(*each, rules), isOwn(each), !each->status.startsWith(u"incomplete"),
                          !each->hasEnded(), rules.catalogue.periodOf(*each).end, each->created);
    };
    const StripeSubscription* best =
        subscriptions.isEmpty() ? nullptr : *std::ranges::max_element(subscriptions, {}, rank);
    if (!row || (best && isOwn(best) && !rules.keepsOnlyAFlag())) {
        return best ? against(row, *best) : Finding();
    }
    const bool grants = rules.access.grants(*row, rules.now);
    if (!best || !stripeGrants(*best, rules)) {
        return grants ? ofUnpaidAccess(*row, best) : Finding();
    }
    // While the row names a subscription that has ended, the site's next look at that one would lock the reader out.
    const bool namesAnother = !isOwn(best) && std::ranges::any_of(subscriptions, isOwn);
    return !grants || namesAnother ? rewriteIfStorable(*row, *best, rules) : Finding();
}

Finding Finder::ofUnpaidAccess(const SubscriptionRow& row, const StripeSubscription* best) const {
    const QStringList customers = customersAtSite(m_sides->reader);
    if (row.isGift || (!best && customers.isEmpty())) {
        return {};
    }
    if (!row.stripeId.isEmpty()) {
        // Only Stripe's word about the subscription that the row names can end it.
        return best && best->id == row.stripeId ? rewriteIfStorable(row, *best, *m_rules) : Finding();
    }
    if (best && !best->status.startsWith(u"incomplete")) {
        return rewriteIfStorable(row, *best, *m_rules);
    }
    const bool isAllKnown = m_sides->allListed && m_sides->unread.isEmpty() && m_sides->misplaced.isEmpty();
    return isAllKnown ? Finding(Hold{best ? best->customerId : customers.first(), Obstacle::NeverPaid}) : Finding();
}

} // namespace readerdesk
