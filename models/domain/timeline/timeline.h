#pragma once

#include "models/domain/reader/facts.h"

namespace readerdesk {

/// A change to a subscription's row, from billing's outbox or from our ledger.
struct EntitlementChange {
    QString subscriptionId; ///< Stripe's; empty if the row is gone
    QString reasonCode;
    QString handler;
    MaybeInstant marker;
    std::optional<QJsonObject> before; ///< None for a new row. A field that was not recorded is absent
    QJsonObject after;
};

struct TimelineEntry {
    /// In the order of cause and effect, which sorts the entries of one instant.
    enum class Kind { MissingEvent, Webhook, Action, Reconciliation, EntitlementChange, AccessLapsed };

    Kind kind = Kind::Webhook;
    QString key; ///< Unique, and stable across refreshes. An event's entry has the event's id
    Instant at;
    QString summary;     ///< "Renewed Digital until 23 Jan 2027 ($9.00)"
    QString status;      ///< A word or two: "handled", "failed", "never arrived"
    QString explanation; ///< What it means, in plain sentences
    Tone tone = Tone::Neutral;
    QString eventId;     ///< Its own event, or the one that caused it
    QStringList related; ///< The Stripe objects that it is about
    bool late = false;
    bool outOfOrder = false;
    MaybeInstant lostToMarker; ///< For a stale delivery

    std::optional<StripeEvent> event; ///< Webhook and MissingEvent
    std::optional<WebhookRow> webhook;
    std::optional<OutboxRow> outbox;
    std::optional<EntitlementChange> change;
    std::optional<Touch> touch;
    std::optional<Action> action;

    bool isProblem() const { return tone == Tone::Problem || tone == Tone::Warning; }
    bool isEvidenceFor(const QString& id) const { return key == id || related.contains(id); }
};
QString codeOf(TimelineEntry::Kind kind);
/// Its status, and how it arrived: "stale, late".
QString standingText(const TimelineEntry& entry);
/// Its event, or else the Stripe object that it is about. Empty if there is neither.
QString stripeIdOf(const TimelineEntry& entry);

struct Span {
    Instant from;
    MaybeInstant until; ///< None: with no end in sight

    bool operator==(const Span&) const = default;
};

struct Timeline {
    QList<TimelineEntry> entries; ///< Oldest first
    QList<Span> paid;             ///< Periods that Stripe was seen to call paid or on trial, merged
    QList<Span> access;           ///< When billing's rows gave access, merged
};

Timeline buildTimeline(const ReaderFacts& facts);

/// The entry of this event, or the latest about this Stripe object. Null if there is none.
const TimelineEntry* entryAbout(const Timeline& timeline, const QString& id);

} // namespace readerdesk
