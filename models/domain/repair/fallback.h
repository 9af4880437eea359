#pragma once

#include "models/domain/repair/change.h"

// The lower rungs of the ladder, for changes that our own statement cannot make.
namespace readerdesk {

struct Fallback {
    QStringList eventsToResend; ///< They would run, do no harm, and leave nothing to repair
    QStringList commands;       ///< The site's own, those that give access first

    bool isEmpty() const { return eventsToResend.isEmpty() && commands.isEmpty(); }
};

bool hasStatementFor(const Change& change, const Rules& rules);

/// The site's sync command with the ids filled in. Empty if it has none, or an id is unfit for a command line.
QString syncCommandFor(const Change& change, const Rules& rules);
QStringList syncCommandsFor(QList<Change> changes, const Rules& rules);

/// Whether an old event that arrives late would overwrite what we write.
bool lateEventsUndoRepairs(const Traits& traits);

} // namespace readerdesk
