#pragma once

#include "models/domain/desk/escalations.h"
#include "models/workflows/reader/find_reader.h"

namespace readerdesk::workflows {

/// Throws `no_such_reader` for nobody.
Addressee addresseeOf(const Whom& whom);

/// Needs the support role, and no confirmation: it changes no access.
Action addNote(Context& context, const Addressee& whom, const QString& text);

/// What was written about Stripe customers who are no reader's. Nothing if this login cannot read the ledger.
QList<Action> readDeskEntries(Context& context, const QStringList& customerIds);
QList<Action> readDeskEntries(Context& context, const Whom& whom);

} // namespace readerdesk::workflows
