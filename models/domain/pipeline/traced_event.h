#pragma once

#include "models/core/text.h"
#include "models/core/tone.h"
#include "models/domain/repair/comparison.h"
#include "models/domain/source/ownership.h"

#include <QSet>

// An event followed from Stripe through the site's row to its reader. It holds no payload, so that many fit in memory.
namespace readerdesk {

struct EventDigest {
    QString id;
    QString type;
    Instant created; ///< For a row whose payload has no time, its arrival
    OwnerClues clues;
    QString apiVersion;
    QString status;         ///< The subscription's, in an event that changes one
    bool pending = false;   ///< When it was listed, Stripe still had a delivery to make
    QStringList priceIds;   ///< Of the subscription's items, in an event that changes one
    MaybeInstant periodEnd; ///< Only Stripe's own list gives these two
    std::optional<bool> cancelAtPeriodEnd;
    bool fromIndex = false; ///< So `pending` may be out of date
    bool missed = false;    ///< An audit has found it missing, where no full log would show that later

    static EventDigest of(const StripeEvent& event, const Vocabulary& vocabulary);
    bool changesSubscription() const;
};

/// More of Stripe's events than those being traced.
struct KnownEvents {
    QList<EventDigest> events;
    Instant until = Instant::min(); ///< They hold each traced subscription's last word before this
};

/// What the site did with an event, over all its attempts.
struct Receipt {
    Instant receivedAt; ///< The first time
    Outcome outcome = Outcome::Unprocessed;
    QString reason;         ///< Only its beginning
    bool hadEffect = false; ///< It caused an outbox row or, where none can be seen, it was handled
    MaybeInstant processedAt;

    bool operator==(const Receipt&) const = default;
    Instant lastTriedAt() const { return processedAt.value_or(receivedAt); }
    /// With another row of the same event, in a log that has one for each attempt.
    Receipt joinedWith(const Receipt& other) const;
};

/// An engineer's note that takes an event off the queue.
struct Resolution {
    Instant at;
    QString actor;
    QString note;
    QString outcome;      ///< The row's at the time, as outcomeCode() gives it
    MaybeInstant triedAt; ///< The row's lastTriedAt() at the time, by the site's clock
    bool rowOnly = false; ///< It is about the parked row, and not about what the outbox never heard

    static QString outcomeCode(const std::optional<Receipt>& receipt);
    /// It covers only what had happened by then: not a later arrival, nor another failure.
    bool covers(const std::optional<Receipt>& receipt) const;
};

enum class ReaderAccess {
    NoReader,
    HasAccess,
    NoAccess,  ///< And nothing seen says that they should have it
    LockedOut, ///< See isLockedOut(). A payer whom the site does not know can be, too
};

constexpr Name nameOf(ReaderAccess value) {
    using enum ReaderAccess;
    switch (value) {
    case NoReader: return {"unknown", "Unknown"};
    case HasAccess: return {"has_access", "Has access"};
    case NoAccess: return {"no_access", "No access"};
    case LockedOut: return {"locked_out", "Locked out"};
    }
    return {};
}

Tone accessTone(ReaderAccess access);

/// What has since made a subscription's event harmless.
enum class Mend { None, LaterEvent, Repair };

struct TracedEvent {
    EventDigest event;
    std::optional<Receipt> receipt; ///< Nothing if the site has no row
    ReaderId readerId;
    QString readerEmail;
    ReaderAccess access = ReaderAccess::NoReader;
    Mend mend = Mend::None;
    std::optional<Resolution> resolution;
    bool harmless = false;    ///< The site was right to ignore it, or has since made up for the attempt
    bool parkedAgain = false; ///< It was resolved, and has since arrived or failed again
    bool lacksEffect = false; ///< The site's rows are seen to lack what it says
    bool resendHarms = false; ///< Its payload could overwrite something newer, or another subscription's row
    bool unheard = false;     ///< A repair came after it, of which the site's outbox knows nothing

    bool isLockedOut() const { return access == ReaderAccess::LockedOut; }
    /// The reader's id, or the Stripe customer of someone whom the site does not know. It may be empty.
    const QString& person() const { return readerId.isEmpty() ? event.clues.customerId : readerId.text(); }
};

bool hadNoEffect(const QString& type, const Receipt& receipt, const Vocabulary& vocabulary);
/// As hadNoEffect(), and also an event dropped on a canceled row: only tracing tells whether that was `harmless`.
bool mayLackEffect(const QString& type, const Receipt& receipt, const Vocabulary& vocabulary);

struct ReaderCounts {
    qint64 readers = 0; ///< With the payers who are locked out because the site does not know them
    qint64 lockedOut = 0;
    bool atLeast = false; ///< They were counted from a list that was cut short
};

/// Counts each person once, whether their events are resolved or not.
class ReaderTally {
public:
    void add(const TracedEvent& traced);
    ReaderCounts counts() const { return {m_readers.size(), m_lockedOut.size()}; }

private:
    // Hashes, since a million ids would take 100 MB.
    QSet<size_t> m_readers;
    QSet<size_t> m_lockedOut;
};

ReaderCounts countReaders(const QList<TracedEvent>& events);
qint64 countUnresolved(const QList<TracedEvent>& events);

} // namespace readerdesk
