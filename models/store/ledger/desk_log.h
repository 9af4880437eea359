#pragma once

#include "models/domain/desk/escalations.h"
#include "models/store/store.h"

// Notes and escalations.
namespace readerdesk::store {

Action recordNote(const Store& store, const Addressee& whom, const QString& text);

struct RecordedEscalation {
    Action asked;       ///< The one that is open now
    bool isNew = false; ///< Otherwise the reason was kept as a note
    int waiting = 0;    ///< How many are open in all
};

RecordedEscalation recordEscalation(const Store& store, const Addressee& whom, const QString& reason,
                                    const VerdictBrief& verdict);

/// Gives those of `ids` that were still open.
QStringList closeEscalations(const Store& store, const QStringList& ids, const QString& outcome);

/// The open ones and those closed since `closedSince`, oldest first, without their readers.
QList<Escalation> readEscalations(const Store& store, MaybeInstant closedSince);

/// What was written about these Stripe customers while they were no reader's.
QList<Action> readCustomerActions(const Store& store, const QStringList& customerIds);

} // namespace readerdesk::store
