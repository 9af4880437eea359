#pragma once

#include "models/domain/reader/facts.h"

namespace readerdesk {

/// A change to a subscription's row, from the site's outbox or from our ledger.
struct EntitlementChange {
    QString subscriptionId; ///< Stripe's; empty if the row is gone
    QString reasonCode;
    QString handler;
    QString actor;     ///< Who made a repair
    QString eventType; ///< Of the event that caused it, if that is on the timeline
    MaybeInstant marker;
    std::optional<QJsonObject> before; ///< None for a new row. A field that was not recorded is absent
    QJsonObject after;
    QString cause; ///< This and the next two are as in LedgerChange
    MaybeInstant beforeSince;
    std::optional<bool> beforeGrants;

    bool isOurs() const { return !actor.isEmpty(); }
    bool isOfLink() const { return handler == u"readerdesk.link"; }
    bool isOfRun() const { return handler == u"readerdesk.run"; }
};

/// What an entry comes to.
enum class EntryStatus {
    // An event
    Handled,
    NoEffect,
    Ignored,
    Stale,
    Failed,
    Unprocessed,
    OnItsWay,
    NeverArrived,
    // The same, where the site keeps no full log
    Undelivered,
    Delivered,
    Unlogged,
    Superseded, ///< It failed or was left unfinished, and the site has read its subscription afresh since
    // A change to a row
    Granted,
    Extended,
    Shortened,
    Ended,
    PlanChanged,
    StatusChanged,
    SetToEnd,
    Updated,
    // An end of access that no change records
    Lapsed,
    Unexplained,
    // A reconciliation
    Repaired,
    NoChange,
    Held,
    Acted, ///< An action, which has a result of its own
};

constexpr Name nameOf(EntryStatus value) {
    using enum EntryStatus;
    switch (value) {
    case Handled: return {"handled", "handled"};
    case NoEffect: return {"no_effect", "no effect"};
    case Ignored: return {"ignored", "ignored"};
    case Stale: return {"stale", "stale"};
    case Failed: return {"failed", "failed"};
    case Unprocessed: return {"unprocessed", "unprocessed"};
    case OnItsWay: return {"on_its_way", "on its way"};
    case NeverArrived: return {"never_arrived", "never arrived"};
    case Undelivered: return {"undelivered", "not delivered"};
    case Delivered: return {"delivered", "delivered"};
    case Unlogged: return {"unlogged", "not known"};
    case Superseded: return {"superseded", "made good"};
    case Granted: return {"granted", "granted"};
    case Extended: return {"extended", "extended"};
    case Shortened: return {"shortened", "shortened"};
    case Ended: return {"ended", "ended"};
    case PlanChanged: return {"plan_changed", "changed"};
    case StatusChanged: return {"status_changed", "changed"};
    case SetToEnd: return {"set_to_end", "changed"};
    case Updated: return {"updated", "changed"};
    case Lapsed: return {"lapsed", "lapsed"};
    case Unexplained: return {"unexplained", "unexplained"};
    case Repaired: return {"repaired", "repaired"};
    case NoChange: return {"no_change", "no change"};
    case Held: return {"held", "held"};
    case Acted: return {"acted", "acted"};
    }
    return {};
}

/// Whether Stripe could still deliver an event that never arrived.
enum class ResendOutlook { Possible, TooOld, EndpointDisabled, NotSubscribed };

/// Facts only: entrySummary() and its kin give the words.
struct TimelineEntry {
    /// In the order of cause and effect, which sorts the entries of one instant.
    enum class Kind { MissingEvent, Webhook, UnloggedEvent, Action, Reconciliation, EntitlementChange, AccessLapsed };

    Kind kind = Kind::Webhook;
    QString key; ///< Unique, and stable across refreshes. An event's entry has the event's id
    Instant at;
    EntryStatus status = EntryStatus::Handled;
    Tone tone = Tone::Neutral;
    QString eventId;     ///< Its own event, or the one that caused it
    QStringList related; ///< The Stripe objects that it is about
    bool late = false;
    bool outOfOrder = false;
    MaybeInstant lostToMarker; ///< For a stale delivery
    ResendOutlook outlook = ResendOutlook::Possible;
    QString lapsedPlanId;

    std::optional<StripeEvent> event; ///< Webhook, MissingEvent and UnloggedEvent
    std::optional<WebhookRow> webhook;
    std::optional<OutboxRow> outbox;
    std::optional<EntitlementChange> change;
    std::optional<Touch> touch;
    std::optional<Action> action;

    bool isProblem() const { return tone == Tone::Problem || tone == Tone::Warning; }
    bool isEvidenceFor(const QString& id) const { return key == id || related.contains(id); }
};

constexpr Name nameOf(TimelineEntry::Kind value) {
    switch (value) {
    case TimelineEntry::Kind::MissingEvent: return {"missing_event"};
    case TimelineEntry::Kind::Webhook: return {"webhook"};
    case TimelineEntry::Kind::UnloggedEvent: return {"unlogged_event"};
    case TimelineEntry::Kind::Action: return {"action"};
    case TimelineEntry::Kind::Reconciliation: return {"reconciliation"};
    case TimelineEntry::Kind::EntitlementChange: return {"entitlement_change"};
    case TimelineEntry::Kind::AccessLapsed: return {"access_lapsed"};
    }
    return {};
}

/// Its event, or else the Stripe object that it is about. Empty if there is neither.
QString stripeIdOf(const TimelineEntry& entry);

struct Span {
    Instant from;
    MaybeInstant until; ///< None: with no end in sight

    bool operator==(const Span&) const = default;
};

/// Each list is merged, and no two overlap.
struct InvoicedTime {
    QList<Span> paid;
    QList<Span> pending; ///< The money should come by itself
    QList<Span> unpaid;
};

struct Timeline {
    QList<TimelineEntry> entries; ///< Oldest first
    InvoicedTime invoiced;
    QList<Span> entitled; ///< Periods that Stripe was seen to call active or on trial, merged
    QList<Span> access;   ///< When the site's rows gave access, merged
    Rules rules;          ///< What it was built by, and is worded with
    QList<Span> unseen;   ///< When the access that the site gave cannot be told
};

Timeline buildTimeline(const ReaderFacts& facts);

/// The entry of this event, or the latest about this Stripe object. Null if there is none.
const TimelineEntry* entryAbout(const Timeline& timeline, const QString& id);

} // namespace readerdesk
