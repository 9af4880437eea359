#pragma once

#include "models/domain/reader/facts.h"

namespace readerdesk {

/// One of a subscription's events, and what became of it.
struct Witness {
    StripeEvent event;
    const WebhookRow* row = nullptr;
    const OutboxRow* outbox = nullptr;
    std::optional<SubscriptionState> state; ///< What its payload carried
    bool unlogged = false;                  ///< It has no row, and nothing shows that it was lost

    bool gotThrough() const { return unlogged || (row && row->outcome == Outcome::Handled); }
};

/// A reader's facts, filed by subscription, so that looking into each difference does not read them all again.
class CaseFile {
public:
    explicit CaseFile(const ReaderFacts& facts);

    const ReaderFacts& facts() const { return *m_facts; }
    const Rules& rules() const { return m_facts->rules; }
    const StripeSubscription* subscription(const QString& id) const { return m_subscriptions.value(id); }
    /// Of its three types, in the order of happening.
    QList<Witness> witnessesOf(const QString& subscriptionId) const { return m_witnesses.value(subscriptionId); }
    const OutboxRow* lastEmittedFor(const SubscriptionRow& row) const { return m_lastEmitted.value(row.id); }
    const LedgerChange* lastRepairOf(const QString& subscriptionId) const {
        return m_lastRepairs.value(subscriptionId);
    }

private:
    const ReaderFacts* m_facts;
    QHash<QString, const StripeSubscription*> m_subscriptions;
    QHash<QString, QList<Witness>> m_witnesses;
    QHash<QString, const OutboxRow*> m_lastEmitted;
    QHash<QString, const LedgerChange*> m_lastRepairs;
};

} // namespace readerdesk
