#include "models/domain/repair/courtesy.h"

#include <algorithm>

namespace readerdesk {
namespace {

/// The one whose state the row would mirror.
const StripeSubscription* subscriptionBehind(const SubscriptionRow& row, const Sides& sides, const Rules& rules) {
    const StripeSubscription* own = row.stripeId.isEmpty() ? nullptr : sides.subscription(row.stripeId);
    if (!rules.vocabulary.traits.oneRowPerReader || (own && stripeGrants(*own, rules)) || sides.isBlocked()) {
        return own;
    }
    const auto paid =
        std::ranges::find_if(sides.subscriptions, [&](const auto& each) { return stripeGrants(each, rules); });
    return paid == sides.subscriptions.end() ? own : &*paid;
}

} // namespace

Courtesy standingCourtesy(const QList<Decision>& decisions, const QList<SubscriptionRow>& rows, const Rules& rules) {
    const Decision* decision = decisionOf(decisions, Decision::Kind::Courtesy);
    if (!decision) {
        return {};
    }
    const RowIndex index(rows, rules);
    const SubscriptionRow* row = index.whole() ? index.whole() : index.byStripeId(decision->subscriptionId);
    const bool stands = row && !row->isGift && row->state.status == decision->after.status &&
                        (!row->state.period.end || row->state.period.end == decision->after.period.end);
    return stands ? Courtesy{decision, row} : Courtesy{};
}

bool hasAccessWithout(const Courtesy& courtesy, const Sides& sides, const Rules& rules) {
    return std::ranges::any_of(sides.rows, [&](const SubscriptionRow& row) {
        return &row != courtesy.row && rules.access.grants(row, rules.now);
    });
}

Change closingOf(const Courtesy& courtesy, const Sides& sides, const Rules& rules) {
    const SubscriptionRow& row = *courtesy.row;
    const StripeSubscription* subscription = subscriptionBehind(row, sides, rules);
    const bool entitled = subscription && stripeGrants(*subscription, rules) && !sides.isBlocked();
    Finding mirror = subscription ? rewriteIfStorable(row, *subscription, rules) : Finding();
    if (Change* change = std::get_if<Change>(&mirror);
        change && rules.access.grants(change->after, rules.now) == entitled) {
        change->reasonCode = entitled ? courtesyReplaced : courtesyEnded;
        // An ended subscription's row keeps its plan, and the courtesy may have been on another.
        if (subscription->hasEnded() && courtesy.decision->before) {
            change->after.planId = courtesy.decision->before->planId;
        }
        return *change;
    }
    Change ending =
        endingOf(row, courtesy.decision->subscriptionId, sides.subscription(row.stripeId), courtesyEnded, rules);
    // A site that never revives a canceled row must still be able to take this subscription's next event.
    if (const auto& before = courtesy.decision->before; before && !rules.access.grants(*before, rules.now)) {
        ending.after = *before;
        ending.kind = classifyRewrite(&row, ending.after, rules);
        if (!ending.object.isEmpty()) {
            ending.object["status"] = before->status;
        }
    }
    return ending;
}

Finding findingOf(const Courtesy& courtesy, const Sides& sides, const Rules& rules) {
    if (sides.unread.contains(courtesy.decision->subscriptionId)) {
        return {};
    }
    Change closing = closingOf(courtesy, sides, rules);
    if (courtesy.isOver(rules.now) || closing.reasonCode == QLatin1String(courtesyReplaced)) {
        return closing;
    }
    if (sides.isBlocked() || !stripeGrantsAny(sides.subscriptions, rules)) {
        return {};
    }
    const StripeSubscription* own = subscriptionBehind(*courtesy.row, sides, rules);
    if (own && stripeGrants(*own, rules)) {
        // What keeps the site from storing it is still an engineer's to mend.
        const Finding finding = rewriteIfStorable(*courtesy.row, *own, rules);
        return std::holds_alternative<Hold>(finding) ? finding : Finding();
    }
    // The policy lets this pass only if the other subscription's row gives the access.
    closing.reasonCode = courtesyReplaced;
    return closing;
}

} // namespace readerdesk
