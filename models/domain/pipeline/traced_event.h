#pragma once

#include "models/core/text.h"
#include "models/core/tone.h"
#include "models/domain/repair/comparison.h"
#include "models/domain/source/ownership.h"

// An event followed from Stripe through billing's row to its reader. It holds no payload, so that many fit in memory.
namespace readerdesk {

struct EventDigest {
    QString id;
    QString type;
    Instant created; ///< For a row whose payload has no time, its arrival
    OwnerClues clues;
    QString apiVersion;
    QString status;       ///< The subscription's, in an event that changes one. Our index does not keep it
    bool pending = false; ///< When it was listed, Stripe still had a delivery to make

    static EventDigest of(const StripeEvent& event, const Vocabulary& vocabulary);
    bool changesSubscription() const;
};

/// What billing did with an event.
struct Receipt {
    Instant receivedAt;
    Outcome outcome = Outcome::Unprocessed;
    QString reason; ///< Only its beginning
    bool hasOutboxRow = false;
};

/// An engineer's note that takes an event off the queue.
struct Resolution {
    Instant at;
    QString actor;
    QString note;
};

enum class ReaderAccess {
    NoReader,
    HasAccess,
    NoAccess,  ///< And nothing seen says that they should have it
    LockedOut, ///< No access, under a subscription that has not been seen to end
};

/// What has since made a subscription's event harmless.
enum class Mend { None, LaterEvent, Repair };

struct TracedEvent {
    EventDigest event;
    std::optional<Receipt> receipt; ///< Nothing if billing has no row
    ReaderId readerId;
    QString readerEmail;
    ReaderAccess access = ReaderAccess::NoReader;
    Mend mend = Mend::None;
    std::optional<Resolution> resolution;
};

/// What the database says about the readers behind a batch of events.
struct TraceFacts {
    Owners owners;
    QHash<ReaderId, QList<SubscriptionRow>> rowsByReader;
    QHash<QString, Instant> repairedAt; ///< By Stripe's subscription id: our ledger's latest change
    QHash<QString, Resolution> resolutions;
};

/// The subscriptions whose latest event among these leaves them without access.
QSet<QString> subscriptionsSeenToEnd(const QList<TracedEvent>& events, const AccessRule& rule);

/// Fills in the reader, their access, the mend and the resolution.
void traceToReader(TracedEvent& traced, const TraceFacts& facts, const QSet<QString>& seenToEnd, const Rules& rules);

bool hadNoEffect(const QString& type, const Receipt& receipt, const Vocabulary& vocabulary);

/// Its reader is locked out, and the event was neither mended nor resolved.
bool locksOut(const TracedEvent& traced);

struct ReaderCounts {
    qint64 readers = 0;
    qint64 lockedOut = 0;
};
/// Each reader once.
ReaderCounts countReaders(const QList<TracedEvent>& events);
QString lockedOutText(const ReaderCounts& counts); ///< "9 of their readers are locked out now."
qint64 countUnresolved(const QList<TracedEvent>& events);

QString codeOf(ReaderAccess access);
QString accessText(ReaderAccess access);
Tone accessTone(ReaderAccess access);
/// "Resolved", "Harmless: repaired", or nothing while it is open.
QString sequelText(const TracedEvent& traced);

} // namespace readerdesk
