#pragma once

#include "models/domain/repair/comparison.h"
#include "models/store/store.h"

#include <QJsonArray>

namespace readerdesk::store {

/// On whose word a repair is written.
struct Authority {
    QString reason;
    QString runId;     ///< If it is a run's
    QString unlinking; ///< A customer whose link is withdrawn in the same transaction
    QString decision;  ///< The kind of action, where a person decides the one change
};

/// One reader's changes, their ledger rows and a touch, in one transaction.
void writeRepairs(const Store& store, const ReaderId& readerId, const Comparison& decided, const QJsonArray& held,
                  const Authority& authority);

} // namespace readerdesk::store
