#include "models/domain/repair/caution.h"

namespace readerdesk {

QList<Caution> cautionsFor(const QList<Change>& changes, const Sides& sides, const Rules& rules) {
    using enum Caution::Kind;
    QList<Caution> cautions;
    const auto add = [&](Caution::Kind kind, const StripeSubscription& subscription) {
        cautions.append({kind, subscription.id, subscription.customerId});
    };
    const bool entitled = stripeGrantsAny(sides.subscriptions, rules);
    for (const StripeSubscription& each : sides.paidElsewhere) {
        if (!entitled && stripeGrants(each, rules)) {
            add(PaysElsewhere, each);
        }
    }
    for (const Change& change : changes) {
        const StripeSubscription* subscription = sides.subscription(change.subscriptionId);
        if (subscription && sides.handEdits.contains(subscription->id)) {
            add(sides.handEdits[subscription->id] == HandEdit::GaveAccess ? UndoesGift : UndoesEnding, *subscription);
        }
        if (!subscription || change.after.isCanceled()) {
            continue;
        }
        if (change.reasonCode == QLatin1String(courtesyGiven)) {
            if (change.before && !subscription->hasEnded()) {
                add(MayEndEarly, *subscription);
            }
        } else if (!customersAtSite(sides.reader).contains(subscription->customerId) &&
                   rules.vocabulary.readerNamedIn(subscription->metadata) != sides.reader.id) {
            add(CustomerUnknown, *subscription);
        } else if (rules.vocabulary.traits.needsPlan &&
                   !rules.catalogue.byPrice(subscription->items.value(0).priceId)) {
            add(FirstItemUnknown, *subscription);
        }
    }
    if (std::ranges::any_of(changes, [](const Change& each) { return each.openUntil.has_value(); })) {
        cautions.append({StaysOpen});
    }
    if (!changes.isEmpty() && !sides.reader.members.isEmpty()) {
        cautions.append({.kind = Team, .members = sides.reader.members});
    }
    if (!changes.isEmpty()) {
        cautions.append({.kind = rules.vocabulary.hasOutbox ? NoOutboxRow : SkipsHandler,
                         .skips = rules.vocabulary.words.writeSkips});
    }
    return cautions;
}

} // namespace readerdesk
