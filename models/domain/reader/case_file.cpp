#include "models/domain/reader/case_file.h"

#include "models/domain/repair/delivery.h"

namespace readerdesk {

CaseFile::CaseFile(const ReaderFacts& facts) : m_facts(&facts) {
    if (facts.stripe) {
        for (const StripeSubscription& subscription : facts.stripe->subscriptions) {
            m_subscriptions.insert(subscription.id, &subscription);
        }
    }
    for (const LedgerChange& each : facts.stored.changes) {
        const LedgerChange*& last = m_lastRepairs[each.subscriptionId];
        last = last && last->id > each.id ? last : &each;
    }
    QHash<QString, const OutboxRow*> outboxByEvent;
    for (const OutboxRow& each : facts.stored.outbox) {
        outboxByEvent.insert(each.eventId, &each);
        if (each.changesSubscription()) {
            const OutboxRow*& last = m_lastEmitted[each.subject];
            last = last && last->createdAt > each.createdAt ? last : &each;
        }
    }
    const auto add = [&](const StripeEvent& event, const WebhookRow* row, bool unlogged) {
        if (event.changesSubscription()) {
            const std::optional<StripeSubscription> carried = event.subscription();
            m_witnesses[event.subscriptionId].append(
                {event, row, outboxByEvent.value(event.id),
                 carried ? std::optional(stateAtStripe(*carried, facts.rules)) : std::nullopt, unlogged});
        }
    };
    for (const WebhookRow& row : facts.stored.webhooks) {
        add(row.event, &row, false);
    }
    for (const RowlessEvent& each : facts.rowlessEvents()) {
        add(each.event, nullptr, !each.missing);
    }
    for (QList<Witness>& witnesses : m_witnesses) {
        sortForReplay(witnesses, &Witness::event);
    }
}

} // namespace readerdesk
