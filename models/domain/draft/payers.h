#pragma once

#include "models/domain/draft/layout.h"

namespace readerdesk {

/// Given the layout's holder and its parts, finds whose rows those are: the readers, their addresses, their members
/// and their Stripe customers. False if they lead to nobody who has an address.
bool findPayers(Layout& layout, const QList<SiteTable>& tables, const Sample& sample);

} // namespace readerdesk
