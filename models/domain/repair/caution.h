#pragma once

#include "models/domain/repair/comparison.h"

namespace readerdesk {

/// What someone should know before they confirm a repair.
struct Caution {
    enum class Kind {
        PaysElsewhere,    ///< An unlinked customer pays, and none of the reader's own subscriptions entitles them
        UndoesEnding,     ///< Staff may have ended it on purpose
        UndoesGift,       ///< Staff may have given it on purpose
        CustomerUnknown,  ///< The site goes on ignoring its events
        FirstItemUnknown, ///< The same
        StaysOpen,        ///< A delivery that Stripe still owes can undo it
        MayEndEarly,      ///< The site writes its next event over a courtesy
        Team,             ///< Its members' access goes with it
        SkipsHandler,     ///< What the site does on an event is not done
        NoOutboxRow,      ///< The same, where the audit can list it
    };

    Kind kind = Kind::SkipsHandler;
    QString subscriptionId;
    QString customerId;
    QString skips; ///< The profile's sentence on what a write does not run
    QStringList members;
};

QList<Caution> cautionsFor(const QList<Change>& changes, const Sides& sides, const Rules& rules);

} // namespace readerdesk
