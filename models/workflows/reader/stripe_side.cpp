#include "models/workflows/reader/stripe_side.h"

#include "models/core/parallel.h"
#include "models/store/source/common_reads.h"
#include "models/workflows/reader/whereabouts.h"

namespace readerdesk::workflows {
namespace {

void addUnlinked(StripeFacts& facts, const StripeSubscription& subscription) {
    const auto known = std::ranges::find(facts.unlinked, subscription.customerId, &UnlinkedCustomer::customerId);
    if (known != facts.unlinked.end()) {
        known->subscriptions.append(subscription);
    } else {
        facts.unlinked.append(
            {subscription.customerId, facts.ties.value(subscription.customerId, Tie::PaidBefore), {subscription}});
    }
}

/// Only a link that has been withdrawn ever tied it to the reader.
bool isDisowned(const StripeSubscription& subscription, const StoredFacts& stored, const Vocabulary& vocabulary) {
    const auto madeItsRow = [&](const LedgerChange& each) {
        return each.subscriptionId == subscription.id && !each.before;
    };
    return stored.withdrawnCustomers.contains(subscription.customerId) &&
           !customersAtSite(stored.reader).contains(subscription.customerId) &&
           vocabulary.readerNamedIn(subscription.metadata) != stored.reader.id &&
           (!stored.row(subscription.id) || std::ranges::any_of(stored.changes, madeItsRow));
}

/// Its row is live, or keeps a running subscription from its real owner.
bool isStillHeldOnTo(const StripeSubscription& subscription, const StoredFacts& stored) {
    const SubscriptionRow* row = stored.row(subscription.id);
    const auto latest = std::ranges::find(stored.changes.crbegin(), stored.changes.crend(), subscription.id,
                                          &LedgerChange::subscriptionId);
    return row && (!row->state.isCanceled() ||
                   (!subscription.hasEnded() && latest->reasonCode != QLatin1String(linkWithdrawn)));
}

QList<StripeSubscription> subscriptionsUnder(const Context& context, const QStringList& customerIds) {
    return flattened(mapInParallel(customerIds, context.stop(),
                                   [&](const QString& id) { return context.stripe().subscriptionsOf(id); }));
}

bool namesASubscription(const SubscriptionRow& row) {
    return !row.stripeId.isEmpty() && !row.isGift;
}

} // namespace

QStringList customersOf(const StoredFacts& stored) {
    QStringList customers = stored.ownCustomers();
    for (const WebhookRow& row : stored.webhooks) {
        if (row.event.changesSubscription() && !row.event.customerId.isEmpty()) {
            customers.append(row.event.customerId);
        }
    }
    customers.removeDuplicates();
    return customers;
}

StripeFacts readStripeSubscriptions(Context& context, const StoredFacts& stored, const QStringList& further) {
    StripeFacts facts{.customers = stored.ownCustomers()};
    QStringList asked = distinct(customersOf(stored) + further);
    QList<StripeSubscription> found = subscriptionsUnder(context, asked);
    QSet<QString> seen;
    qsizetype counted = 0;
    for (const SubscriptionRow& row : stored.rows) {
        for (qsizetype index = std::exchange(counted, found.size()); index < found.size(); ++index) {
            seen.insert(found.at(index).id);
        }
        if (!namesASubscription(row) || seen.contains(row.stripeId)) {
            continue;
        }
        // A list that lacks it proves nothing. Only Stripe's word about this one subscription does.
        const std::optional<StripeSubscription> subscription = context.stripe().subscription(row.stripeId);
        if (!subscription) {
            facts.vanished.append(row.stripeId);
            continue;
        }
        found.append(*subscription);
        if (!asked.contains(subscription->customerId)) {
            asked.append(subscription->customerId);
            found += context.stripe().subscriptionsOf(subscription->customerId);
        }
    }
    facts.customersRead = asked;
    placeWhatIsUnknown(context, stored, !found.isEmpty(), facts);
    for (const WebhookRow& row : stored.webhooks) {
        if (row.event.type.startsWith(u"checkout.") &&
            cluesOf(row.event, context.vocabulary()).namedReaderId == stored.reader.id) {
            facts.ties.insert(row.event.customerId, Tie::Checkout);
        }
    }
    sortByOwner(context, stored, found, facts);
    return facts;
}

void sortByOwner(Context& context, const StoredFacts& stored, const QList<StripeSubscription>& subscriptions,
                 StripeFacts& facts) {
    if (subscriptions.isEmpty()) {
        return;
    }
    const Rules rules = context.rules();
    const RowIndex rows(stored.rows, rules);
    QList<OwnerClues> rowless;
    for (const StripeSubscription& subscription : subscriptions) {
        if (!rows.byStripeId(subscription.id)) {
            rowless.append(cluesOf(subscription, context.vocabulary()));
        }
    }
    const Owners owners = store::readOwners(context.store(), context.installation(), rowless);
    const ReaderId& us = stored.reader.id;
    QSet<QString> sorted;
    for (const StripeSubscription& subscription : std::as_const(facts.subscriptions)) {
        sorted.insert(subscription.id);
    }
    QList<StripeSubscription> unowned;
    for (const StripeSubscription& subscription : subscriptions) {
        const OwnerClues clues = cluesOf(subscription, context.vocabulary());
        const Reader* owner = owners.ownerOf(clues);
        if (sorted.contains(subscription.id)) {
            continue;
        }
        sorted.insert(subscription.id);
        if (!rows.byStripeId(subscription.id) && rules.catalogue.isAnothers(subscription)) {
            facts.otherProducts.append(subscription);
        } else if (isDisowned(subscription, stored, context.vocabulary())) {
            if (isStillHeldOnTo(subscription, stored)) {
                facts.disowned.insert(subscription.id, subscription.customerId);
            }
        } else if (rows.byStripeId(subscription.id) || (owner && owner->id == us)) {
            facts.subscriptions.append(subscription);
            facts.customers.append(subscription.customerId);
        } else if (!owner) {
            unowned.append(subscription);
        } else if (owners.claimant(clues) == us && !subscription.hasEnded()) {
            facts.misplaced.append(subscription.id);
        }
    }
    facts.customers.removeDuplicates();
    for (const StripeSubscription& subscription : unowned) {
        addUnlinked(facts, subscription);
    }
}

} // namespace readerdesk::workflows
