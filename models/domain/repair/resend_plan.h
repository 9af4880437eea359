#pragma once

#include "models/core/names.h"
#include "models/domain/repair/delivery.h"
#include "models/domain/repair/policy.h"

// A resend's guard.
namespace readerdesk {

enum class ResendRefusal {
    WrongMode,
    TooOld,
    NoSuchEvent,
    WouldRemoveAccess,
    AlreadyEnded,
    OutOfDate,
    Unverified,
    NeedsDecision,
    WouldWriteAnotherRow,
    // While the batch is sent.
    TrialNotArrived,
    StripeRefused,
    Cancelled,
    BatchFailed,
};

constexpr Name nameOf(ResendRefusal value) {
    using enum ResendRefusal;
    switch (value) {
    case WrongMode: return {"wrong_mode"};
    case TooOld: return {"too_old"};
    case NoSuchEvent: return {"no_such_event"};
    case WouldRemoveAccess: return {"would_remove_access"};
    case AlreadyEnded: return {"already_ended"};
    case OutOfDate: return {"out_of_date"};
    case Unverified: return {"unverified"};
    case NeedsDecision: return {"needs_decision"};
    case WouldWriteAnotherRow: return {"would_write_another_row"};
    case TrialNotArrived: return {"trial_not_arrived"};
    case StripeRefused: return {"stripe_refused"};
    case Cancelled: return {"cancelled"};
    case BatchFailed: return {"batch_failed"};
    }
    return {};
}

enum class Prospect { ShouldWork, Doubtful, Refused };

constexpr Name nameOf(Prospect value) {
    using enum Prospect;
    switch (value) {
    case ShouldWork: return {"should_work", "should work"};
    case Doubtful: return {"doubtful", "may do nothing"};
    case Refused: return {"refused", "cannot be resent"};
    }
    return {};
}

/// What an event takes from its reader, rightly.
enum class Loss { Nothing, SomeAccess, AllAccess };

/// One event that someone wants resent, and what should come of it.
struct ResendItem {
    StripeEvent event; ///< Only the id is set if neither side knows it
    bool atStripe = false;
    std::optional<WebhookRow> row;
    std::optional<Reader> reader;

    struct Assessment {
        std::optional<ResendRefusal> refusal;
        std::optional<Hold> objection; ///< The policy's, if the refusal is
        bool endpointSends = true;
        std::optional<Prediction> prediction; ///< Nothing if the site would not run it
        Loss loss = Loss::Nothing;
        bool mayMail = false; ///< The site may tell the reader of the payment again
    } assessment;

    Prospect prospect() const;
    /// Whether its arrival would show in the database, once it is assessed.
    bool arrivalShows(const Vocabulary& vocabulary) const;
    /// Whether the guard needs the reader's facts for it.
    bool mayChangeAccess(const Vocabulary& vocabulary) const;
    /// What it should write, once it is assessed and not refused.
    const Change* expectedWrite() const;
};

struct ResendFacts {
    Rules rules;
    Endpoint endpoint;
    QHash<ReaderId, Sides> readers;
    Mandate mandate;
};

/// Sorts oldest first, and assesses each. Any event may be the last to arrive, so one is refused if it alone would give
/// what Stripe does not, or take what Stripe gives, or if the policy would hold its ending. A subscription's events are
/// all refused if together they leave a state that Stripe no longer has. Where a late payload overwrites, only Stripe's
/// present state may go over a row. Gives the readers as the events that are not refused would leave them.
QHash<ReaderId, Sides> assessResends(QList<ResendItem>& items, const ResendFacts& facts);

} // namespace readerdesk
