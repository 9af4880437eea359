#pragma once

#include "models/domain/repair/comparison.h"

#include <QSet>

// The one policy. The verdict, every reconciliation, an unlink and a resend's guard all ask it what may change.
namespace readerdesk {

/// A run's limit that has been passed.
struct Brake {
    Obstacle obstacle = Obstacle::TooManyRevocations; ///< Or TooManyChanges
    int limit = 0;
};

/// What the one who asks may do. The default is an engineer who looks at this one reader.
struct Mandate {
    bool engineer = true;
    bool overrulesStaff = true; ///< False in a run or a batch, where nobody looks at the reader
    bool restorationsOnly = false;
    QSet<QString> leftOut;  ///< Subscriptions that the engineer took off the preview
    QSet<QString> inFlight; ///< The reader's subscriptions whose events the site may be about to hear
    std::optional<Brake> brake;
    std::optional<QStringList> revocable; ///< The revocations that were counted beforehand. Nothing allows any
    QString unlinking;                    ///< The customer whose link is being withdrawn
    bool byStatement = false;             ///< We would write it ourselves, and not leave that to the site
};

/// What may be written, in the order of writing, and what is held and why. A change that depends on a held one is held
/// with it.
Comparison decide(const Sides& sides, const Rules& rules, const Mandate& mandate = {});

/// Why `change` may not be made, given that it and whatever goes with it would leave the rows as `after`.
std::optional<Hold> objectionTo(const Change& change, const QList<SubscriptionRow>& after, const Sides& sides,
                                const Rules& rules, const Mandate& mandate);

/// Whether it matters who else at Stripe may be this reader: nothing entitles them, or they stand to lose something.
bool needsOtherCustomers(const Sides& sides, const Rules& rules);

/// `fresh`, with the preview's causes, if it makes exactly the previewed changes. Otherwise all of it is held.
Comparison asPreviewed(Comparison fresh, const Comparison& previewed);

} // namespace readerdesk
