#include "models/domain/pipeline/row_writes.h"

#include "models/domain/reader/facts.h"
#include "models/domain/source/installation.h"

namespace readerdesk {

bool isLedgerHidden(const Installation& installation) {
    return installation.schema != SchemaState::Absent && !installation.ledgerReadable;
}

QList<RowWrite> rowWritesOf(const StoredFacts& stored) {
    QList<RowWrite> writes;
    for (const OutboxRow& outbox : stored.outbox) {
        const auto row = std::ranges::find(stored.rows, outbox.subject, &SubscriptionRow::id);
        if (outbox.changesSubscription() && row != stored.rows.end()) {
            writes.append({.subscriptionId = row->stripeId,
                           .at = outbox.createdAt,
                           .asOf = outbox.eventTime,
                           .madeRow = outbox.effect == OutboxRow::Effect::Started,
                           .eventId = outbox.eventId,
                           .after = SubscriptionState::fromJson(outbox.data)});
        }
    }
    for (const LedgerChange& change : stored.changes) {
        writes.append({.subscriptionId = change.subscriptionId,
                       .at = change.at,
                       .asOf = change.at,
                       .repair = true,
                       .madeRow = !change.before,
                       .before = change.before,
                       .after = change.after});
    }
    std::ranges::stable_sort(writes, {}, &RowWrite::at);
    return writes;
}

const RowWrite* writeThatCaughtUp(const EventDigest& event, const QList<RowWrite>& writes) {
    const bool opens = StripeEvent{.type = event.type}.createsSubscription();
    const auto found = std::ranges::find_if(writes, [&](const RowWrite& write) {
        // Another event of the same second may be the earlier of the two.
        return write.subscriptionId == event.clues.subscriptionId &&
               (write.asOf > event.created || write.eventId == event.id || (opens && write.madeRow));
    });
    return found == writes.end() || !event.changesSubscription() ? nullptr : &*found;
}

const RowWrite* repairInPlaceOf(const TracedEvent& traced, const QList<RowWrite>& writes,
                                const Vocabulary& vocabulary) {
    const RowWrite* write = writeThatCaughtUp(traced.event, writes);
    if (!write || !write->repair || (traced.receipt && traced.receipt->hadEffect)) {
        return nullptr;
    }
    if (!traced.receipt || traced.receipt->outcome != Outcome::Ignored || traced.receipt->lastTriedAt() >= write->at) {
        return write;
    }
    // The site had dropped it by then. If it was right to, the repair was of something else.
    const IgnoreReason reason = vocabulary.ignoreReasons.value(traced.receipt->reason);
    const bool revived = reason.meaning == IgnoreMeaning::Terminal && !write->after.isCanceled();
    return !reason.harmless || revived ? write : nullptr;
}

} // namespace readerdesk
