#include "models/domain/repair/policy.h"

#include "models/wording/reader/verdict_text.h"
#include "models/wording/times.h"

namespace readerdesk {

Policy oneReaderPolicy(const ReaderFacts& facts, bool mayRevoke) {
    return [exemptUntil = facts.stored.exemptUntil, now = facts.rules.now, mayRevoke](const Change& change) {
        if (const Instant until = exemptUntil.value(change.subscriptionId);
            change.kind == ChangeKind::Revoke && until > now) {
            return std::optional(holdBack(change, HoldReason::Exempt,
                                          Tr::tr("An engineer has exempted %1 until %2, so nothing is taken away.")
                                              .arg(change.subscriptionId, dayText(until))));
        }
        return mayRevoke ? std::nullopt : holdRevocations(change);
    };
}

Comparison asPreviewed(Comparison fresh, const Comparison& previewed) {
    if (std::ranges::equal(fresh.changes, previewed.changes, &Change::sameAs)) {
        for (qsizetype index = 0; index < fresh.changes.size(); ++index) {
            fresh.changes[index].cause = previewed.changes[index].cause;
        }
        return fresh;
    }
    for (const Change& change : previewed.changes) {
        if (std::ranges::find(fresh.changes, change.subscriptionId, &Change::subscriptionId) == fresh.changes.end() &&
            std::ranges::find(fresh.held, change.subscriptionId, &Hold::subscriptionId) == fresh.held.end()) {
            fresh.changes.append(change);
        }
    }
    return heldAsMoved(std::move(fresh));
}

QStringList repairWarnings(const Comparison& comparison, const ReaderFacts& facts) {
    QStringList warnings;
    if (const UnlinkedCustomer* paying = facts.unlinkedPayer()) {
        warnings.append(unlinkedText(*paying, facts.rules) + ' ' +
                        Tr::tr("It gives no access until an engineer links it, if that is the same person."));
    }
    for (const Change& change : comparison.changes) {
        const StripeSubscription& subscription = *facts.stripe->subscription(change.subscriptionId);
        const Reader& reader = facts.stored.reader;
        if (change.revivesCanceledRow()) {
            warnings.append(
                Tr::tr("Billing has %1 as canceled, which staff may have done on purpose. This makes it live again.")
                    .arg(subscription.id));
        }
        if (change.after.isCanceled()) {
            continue;
        }
        if (subscription.customerId != reader.customerId &&
            facts.rules.vocabulary.readerNamedIn(subscription.metadata) != reader.id) {
            warnings.append(
                Tr::tr("Billing does not know the Stripe customer %1 and goes on ignoring its events, so only "
                       "scheduled reconciliation keeps %2 right.")
                    .arg(subscription.customerId, subscription.id));
        } else if (!facts.rules.catalogue.byPrice(subscription.items.value(0).priceId)) {
            warnings.append(Tr::tr("The first item of %1 has no plan, so billing goes on ignoring its events, and only "
                                   "scheduled reconciliation keeps it right.")
                                .arg(subscription.id));
        }
    }
    if (!comparison.changes.isEmpty()) {
        warnings.append(
            Tr::tr("Billing emits no outbox event for a repair, so whatever follows its outbox will not hear of it."));
    }
    return warnings;
}

} // namespace readerdesk
