#include "models/domain/pipeline/traced_event.h"

namespace readerdesk {

EventDigest EventDigest::of(const StripeEvent& event, const Vocabulary& vocabulary) {
    EventDigest digest{.id = event.id,
                       .type = event.type,
                       .created = event.created.value_or(Instant()),
                       .clues = cluesOf(event, vocabulary),
                       .apiVersion = event.apiVersion,
                       .pending = event.pendingWebhooks > 0};
    if (const auto subscription = event.changesSubscription() ? event.subscription() : std::nullopt) {
        digest.status = subscription->status;
        digest.periodEnd = subscription->period().end;
        digest.cancelAtPeriodEnd = subscription->cancelAtPeriodEnd;
        for (const StripeItem& item : subscription->items) {
            digest.priceIds.append(item.priceId);
        }
    }
    return digest;
}

bool EventDigest::changesSubscription() const {
    return StripeEvent{.type = type}.changesSubscription();
}

Receipt Receipt::joinedWith(const Receipt& other) const {
    const auto rank = [](const Receipt& each) {
        return std::pair(each.outcome == Outcome::Handled, each.lastTriedAt());
    };
    Receipt joined = rank(other) > rank(*this) ? other : *this;
    joined.processedAt = joined.lastTriedAt();
    joined.receivedAt = std::min(receivedAt, other.receivedAt);
    return joined;
}

QString Resolution::outcomeCode(const std::optional<Receipt>& receipt) {
    return receipt ? codeOf(receipt->outcome) : QString("no_row");
}

bool Resolution::covers(const std::optional<Receipt>& receipt) const {
    return !receipt || (outcome == outcomeCode(receipt) && receipt->lastTriedAt() <= triedAt.value_or(at));
}

Tone accessTone(ReaderAccess access) {
    if (access == ReaderAccess::LockedOut) {
        return Tone::Problem;
    }
    return access == ReaderAccess::HasAccess ? Tone::Good : Tone::Neutral;
}

bool hadNoEffect(const QString& type, const Receipt& receipt, const Vocabulary& vocabulary) {
    return hadNoEffect(WebhookRow{.event = {.type = type}, .outcome = receipt.outcome, .reason = receipt.reason},
                       receipt.hadEffect, vocabulary);
}

bool mayLackEffect(const QString& type, const Receipt& receipt, const Vocabulary& vocabulary) {
    return hadNoEffect(type, receipt, vocabulary) ||
           (receipt.outcome == Outcome::Ignored &&
            vocabulary.ignoreReasons.value(receipt.reason).meaning == IgnoreMeaning::Terminal);
}

void ReaderTally::add(const TracedEvent& traced) {
    if (traced.access != ReaderAccess::NoReader) {
        m_readers.insert(qHash(traced.person()));
    }
    if (traced.isLockedOut()) {
        m_lockedOut.insert(qHash(traced.person()));
    }
}

ReaderCounts countReaders(const QList<TracedEvent>& events) {
    ReaderTally tally;
    for (const TracedEvent& traced : events) {
        tally.add(traced);
    }
    return tally.counts();
}

qint64 countUnresolved(const QList<TracedEvent>& events) {
    return std::ranges::count_if(events, [](const TracedEvent& traced) { return !traced.resolution; });
}

} // namespace readerdesk
