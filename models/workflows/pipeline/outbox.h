#pragma once

#include "models/domain/pipeline/outbox.h"
#include "models/workflows/session/context.h"

// The site's outbox, which we only ever read.
namespace readerdesk::workflows {

struct OutboxPage {
    QList<OutboxEntry> entries;
    std::optional<OutboxFilter> next; ///< Nothing at the end
};

/// Newest first, a page at a time.
OutboxPage browseOutbox(Context& context, const OutboxFilter& filter, qint64 pageSize = 200);

/// Hands over every row that matches, in pages, and at least one page.
void readWholeOutbox(Context& context, const OutboxFilter& filter,
                     const std::function<void(const QList<OutboxEntry>&)>& take);

} // namespace readerdesk::workflows
