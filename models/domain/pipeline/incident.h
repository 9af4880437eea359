#pragma once

#include "models/core/time_range.h"
#include "models/domain/pipeline/row_writes.h"

// An incident is a cluster of events that reached the site late or never.
namespace readerdesk {

/// One stretch in which an incident kept one person out. A time that was not seen is absent.
struct Lockout {
    enum class End {
        StillOut,
        NotKnown, ///< The records do not show whether, or until when, they were out
        Arrival,
        LaterEvent,
        Repair,
        OtherAccess, ///< Another subscription, or an edit by hand
        SubscriptionEnded,
    };

    ReaderId readerId; ///< Empty for a payer whom the site does not know
    QString email;
    QString customerId;
    QString subscriptionId;
    QString eventId; ///< The first of the incident's events that would have let them in
    MaybeInstant from;
    MaybeInstant until;
    End end = End::NotKnown;

    const QString& person() const { return readerId.isEmpty() ? customerId : readerId.text(); }
    bool isCertain() const { return from || until || end == End::StillOut; }
};

constexpr Name nameOf(Lockout::End value) {
    using enum Lockout::End;
    switch (value) {
    case StillOut: return {"still_locked_out", "Still locked out"};
    case NotKnown: return {"not_known", "Not known"};
    case Arrival: return {"event_arrived", "Mended: the event arrived"};
    case LaterEvent: return {"later_event", "Mended: a later event"};
    case Repair: return {"repaired", "Mended: reconciled"};
    case OtherAccess: return {"other_access", "Got access another way"};
    case SubscriptionEnded: return {"subscription_ended", "Their subscription ended"};
    }
    return {};
}

/// What is known of one person's access over time.
struct AccessRecord {
    QList<SubscriptionRow> rows;
    QList<RowWrite> writes;
    QList<TimeRange> access;   ///< As their timeline draws it
    QList<EventDigest> events; ///< Those known of their subscriptions, in the incident or not
    bool ledgerHidden = false; ///< So `writes` and `access` lack any repairs
};

/// For a site that records no writes: the access that its rows are known to have given since each was last written.
QList<TimeRange> accessSinceLastWrite(const AccessRecord& record, const Rules& rules);

/// `delayed` are one person's events of one incident, traced. Oldest first, and none overlaps another.
QList<Lockout> lockoutsOf(const QList<TracedEvent>& delayed, const AccessRecord& record, const Rules& rules);

struct Incident {
    TimeRange range;           ///< In which Stripe made its events
    QList<TracedEvent> events; ///< Late or missing, oldest first
    QList<Lockout> lockouts;
    KnownEvents known; ///< What the audit that saw it had read of the same customers

    // Its events and lockouts, counted by tally().
    qint64 late = 0;
    qint64 missing = 0;
    qint64 outstanding = 0; ///< Missing, and neither overtaken, repaired nor resolved
    qint64 lockedOut = 0;   ///< People, then or now
    qint64 stillOut = 0;
    qint64 notKnown = 0; ///< People who may have been
    bool logged = true;  ///< Otherwise a missing event may have arrived, and been answered with an error

    void tally(const Vocabulary& vocabulary);
    bool isMended() const { return stillOut == 0 && outstanding == 0; }
    Tone tone() const;
};

/// Clusters that separate audits saw of one outage, as one. Oldest first.
QList<TimeRange> joinClusters(QList<TimeRange> clusters);

/// By the time that it came, an audit would have called it missing.
bool arrivedLate(const EventDigest& event, const Receipt& receipt);

} // namespace readerdesk
