#include "models/workflows/pipeline/outbox.h"

#include "models/core/text.h"
#include "models/store/source/outbox_reads.h"

namespace readerdesk::workflows {

OutboxPage browseOutbox(Context& context, const OutboxFilter& filter, qint64 pageSize) {
    OutboxPage page{store::readOutboxEntries(context.store(), context.installation(), filter, pageSize + 1)};
    if (page.entries.size() > pageSize) {
        page.entries.removeLast();
        page.next = filter;
        page.next->until = page.entries.last().row.eventTime;
        page.next->beforeRow = page.entries.last().row.id;
    }
    return page;
}

void readWholeOutbox(Context& context, const OutboxFilter& filter,
                     const std::function<void(const QList<OutboxEntry>&)>& take) {
    constexpr qint64 pageSize = 4000;
    qint64 rows = 0;
    for (std::optional<OutboxFilter> next = filter; next;) {
        context.throwIfCancelled();
        context.report({Tr::tr("Reading the outbox"), rows});
        const OutboxPage page = browseOutbox(context, *next, pageSize);
        take(page.entries);
        rows += page.entries.size();
        next = page.next;
    }
}

} // namespace readerdesk::workflows
