#pragma once

#include "models/domain/repair/comparison.h"
#include "models/store/ledger/repairs.h"
#include "models/workflows/session/context.h"

namespace readerdesk::workflows {

/// Writes what the policy decided, and gives what was really written: all of it is held if a row has moved since.
Comparison commitRepairs(const Context& context, const ReaderId& readerId, Comparison decided,
                         const store::Authority& authority);

/// As commands print them and the ledger keeps them.
QJsonArray holdsJson(const QList<Hold>& held);

} // namespace readerdesk::workflows
