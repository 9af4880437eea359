#pragma once

#include "models/workflows/repair/resend.h"

namespace readerdesk::workflows {

/// Fills in each item's reader and row as they are now.
void readResendSubjects(Context& context, QList<ResendItem>& items);

/// The stored events of the readers whose access these can change.
QHash<ReaderId, QStringList> findStoredEventIds(Context& context, const QList<ResendItem>& items);

/// Gathers those readers afresh, and assesses `items`, which are some of the plan's.
void guardResends(Context& context, QList<ResendItem>& items, const ResendPlan& plan);

} // namespace readerdesk::workflows
