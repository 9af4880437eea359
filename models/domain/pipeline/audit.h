#pragma once

#include "models/domain/pipeline/incident.h"
#include "models/domain/pipeline/miss_shape.h"
#include "models/domain/source/evidence.h"

#include <QMap>

namespace readerdesk {

/// Stripe's events against the site's rows. `providerTotal` is the sum of the five that follow it.
struct Audit {
    TimeRange range;
    Instant now;
    Endpoints endpoints;
    Vocabulary site;
    QList<TimeRange> unread;     ///< Older than Stripe lists, and not in our index
    QList<TimeRange> unverified; ///< As old, and only in an index that the support role could write
    bool ledgerHidden = false;   ///< So nothing is known of repairs and resolves

    qint64 providerTotal = 0;
    qint64 recorded = 0;
    QList<TracedEvent> missing; ///< Oldest first
    qint64 notSubscribed = 0;
    qint64 inFlight = 0;
    qint64 unlogged = 0;
    qint64 unjudged = 0;         ///< Of the unlogged, those that some endpoint lacks and that no row could show
    QList<TracedEvent> noEffect; ///< Oldest first
    MissShape shape;

    QList<TracedEvent> late;    ///< Among the recorded, oldest first
    QList<MissCluster> outages; ///< The clusters of the missing and the late together
    QList<Incident> incidents;  ///< Those, and remembered ones that reach into the range

    QList<TracedEvent> notEmitted;    ///< Oldest first, and also from outside the range
    QHash<QString, RowWrite> repairs; ///< What made each one's change, by event id
    bool notEmittedCut = false;       ///< Some that never arrived may be lacking

    bool needsAttention() const;
    /// Whether the site records what each list is made of. One that it does not is empty.
    bool seesNoEffect() const { return site.traits.log != EventLog::None; }
    bool seesLate() const { return hasFullLog(site); }
    bool seesNotEmitted() const { return hasFullLog(site) && site.hasOutbox; }
};

/// What the site's tables show of Stripe's events, by event id.
struct SiteEvidence {
    QHash<QString, Receipt> receipts;
    QSet<QString> lackingEffect; ///< Needed only of eventsInDoubt()
};

/// The subscription events that are missing if the site's rows lack their effect, and otherwise are not.
QList<TracedEvent> eventsInDoubt(const Audit& audit, const QList<EventDigest>& events,
                                 const QHash<QString, Receipt>& receipts);

/// Fills in the counts, the lists of its range and their shapes. `audit` comes with its first four fields.
Audit auditEvents(Audit audit, QList<EventDigest> events, const SiteEvidence& evidence);

QMap<QString, qint64> countByType(const QList<TracedEvent>& events);
/// By the hour's start, in UTC.
QMap<Instant, qint64> countByHour(const QList<TracedEvent>& events);

/// What can be done about a miss.
struct Remedy {
    enum class Kind { StripeRetrying, Resend, Reconcile };

    Kind kind = Kind::Reconcile;
    MaybeInstant retriesUntil;
    MaybeInstant resendUntil;
    bool notSent = false; ///< The endpoint is disabled, or lacks the type
    bool harms = false;   ///< A resend could overwrite something newer
};

constexpr Name nameOf(Remedy::Kind value) {
    using enum Remedy::Kind;
    switch (value) {
    case StripeRetrying: return {"stripe_retrying", "Stripe may still retry, or resend"};
    case Resend: return {"resend", "Resend"};
    case Reconcile: return {"reconcile", "Too old to resend: reconcile"};
    }
    return {};
}

Remedy remedyFor(const TracedEvent& traced, const Endpoint& endpoint, Instant now);

Tone auditTone(const Audit& audit);

} // namespace readerdesk
