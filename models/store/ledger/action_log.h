#pragma once

#include "models/domain/repair/ledger.h"
#include "models/store/store.h"

namespace readerdesk::store {

/// Records these in one transaction, as an engineer, and gives each one's id. It reads `kind` (resend, resolve,
/// reopen, acknowledge or exempt), `readerId`, `subject`, `reason`, `details`, `result` and `resultMessage`. Without a
/// `result` it records only the intent.
QStringList recordActions(const Store& store, const QList<Action>& actions);

void recordResult(const Store& store, const QString& actionId, const QString& result, const QString& message);

} // namespace readerdesk::store
