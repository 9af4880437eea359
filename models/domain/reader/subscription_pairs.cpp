#include "models/domain/reader/subscription_pairs.h"

#include <QSet>

namespace readerdesk {
namespace {

QSet<QString> differingSubscriptions(const Comparison& comparison) {
    QSet<QString> ids;
    for (const Change& change : comparison.changes) {
        ids.insert(change.subscriptionId);
    }
    for (const Hold& hold : comparison.held) {
        ids.insert(hold.subscriptionId);
    }
    return ids;
}

auto placeOfPair(const SubscriptionPair& pair) {
    const bool running = pair.atStripe ? !pair.atStripe->hasEnded() : !pair.atSite->state.isCanceled();
    return std::tuple(pair.differs, !pair.isAnotherProduct, running,
                      pair.atStripe ? pair.atStripe->created : pair.atSite->updatedAt);
}

} // namespace

QList<CustomerSubscriptions> subscriptionsByCustomer(const ReaderFacts& facts, const Verdict& verdict) {
    const StripeFacts stripe = facts.stripe.value_or(StripeFacts());
    const QSet<QString> differing = differingSubscriptions(verdict.comparison);
    QList<CustomerSubscriptions> customers;
    const auto under = [&](const QString& id, std::optional<Tie> tie = {}) -> QList<SubscriptionPair>& {
        const auto known = std::ranges::find_if(customers, [&](const CustomerSubscriptions& each) {
            return each.customerId == id && each.tie.has_value() == tie.has_value();
        });
        return (known == customers.end() ? customers.emplace_back(CustomerSubscriptions{id, tie}) : *known).pairs;
    };
    for (const QString& id : facts.stripe ? facts.stored.ownCustomers() : QStringList()) {
        under(id);
    }
    const RowIndex rows(facts.stored.rows, facts.rules);
    QSet<const SubscriptionRow*> paired;
    for (const StripeSubscription& each : stripe.subscriptions) {
        const SubscriptionRow* row = rows.of(each);
        row = row == rows.whole() && each.id != verdict.leadingId ? rows.byStripeId(each.id) : row;
        paired.insert(row);
        under(each.customerId)
            .append({each.id, each, row ? std::optional(*row) : std::nullopt, differing.contains(each.id)});
    }
    for (const SubscriptionRow& row : facts.stored.rows) {
        if (!paired.contains(&row)) {
            under({}).append({row.stripeId, std::nullopt, row, differing.contains(row.stripeId)});
        }
    }
    for (const UnlinkedCustomer& customer : stripe.unlinked) {
        for (const StripeSubscription& each : customer.subscriptions) {
            under(customer.customerId, customer.tie).append({each.id, each});
        }
    }
    for (const StripeSubscription& each : stripe.otherProducts) {
        const bool isOwn = stripe.customers.contains(each.customerId);
        under(each.customerId, isOwn ? std::nullopt : std::optional(stripe.ties.value(each.customerId)))
            .append({.id = each.id, .atStripe = each, .isAnotherProduct = true});
    }
    for (CustomerSubscriptions& customer : customers) {
        std::ranges::sort(customer.pairs, std::greater(), placeOfPair);
    }
    return customers;
}

} // namespace readerdesk
