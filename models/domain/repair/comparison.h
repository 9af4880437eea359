#pragma once

#include "models/domain/repair/hold.h"

#include <QSet>

// The one comparison of the site with Stripe.
namespace readerdesk {

/// The reason code of an ending that an unlink asks for.
constexpr auto linkWithdrawn = "link_withdrawn";
/// That of a change to a row whose stored fields are right, and whose answer is wrong.
constexpr auto accessDiffers = "access_differs";

struct Comparison {
    QList<Change> changes;
    QList<Hold> held;
    int checked = 0;
    bool keepsAccess = false; ///< Once decided: some row gives access after the changes

    bool differs() const { return !changes.isEmpty() || !held.isEmpty(); }
    bool revokes() const;
    bool holds(Obstacle obstacle) const;
    /// Those that are written, and those that are held back.
    QList<Change> allChanges() const;
};

/// Where the two differ, with no regard to what may be written: that is decide()'s to say. It holds only what no write
/// can mend. A gift is left alone, and so is a row that Stripe was not asked about.
Comparison compare(const Sides& sides, const Rules& rules);

/// Those that these changes or holds are about.
template <typename Difference>
QSet<QString> subscriptionsOf(const QList<Difference>& differences) {
    QSet<QString> ids;
    for (const Difference& each : differences) {
        ids.insert(each.subscriptionId);
    }
    return ids;
}

/// With every change held.
Comparison allHeld(Comparison comparison, Obstacle obstacle, const QString& about = {});

} // namespace readerdesk
