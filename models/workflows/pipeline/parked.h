#pragma once

#include "models/domain/pipeline/parked.h"
#include "models/store/source/pipeline_reads.h"
#include "models/workflows/session/context.h"

// These read only the database.
namespace readerdesk::workflows {

/// Gets each row of the queue with its group so far, as it is read.
using ParkedVisitor = std::function<void(const TracedEvent& row, const ParkedGroup& group)>;

/// Counts every parked row, and holds only as many as the options say.
ParkedQueue readParkedQueue(Context& context, const ParkedOptions& options, const ParkedVisitor& visit = {});

struct RowPage {
    QList<TracedEvent> rows;
    std::optional<store::RowFilter> next; ///< Nothing at the end
};

/// All webhook rows that match, newest arrival first, a page at a time.
RowPage browseRows(Context& context, const store::RowFilter& filter, qint64 pageSize = 200);

/// One row in full.
struct RowDetail {
    WebhookRow row;
    QString summary;  ///< What the event says
    QString outcome;  ///< What the site did, with the whole error
    QString emission; ///< What it emitted, or should have
};

/// Throws `no_such_event` if the row has gone.
RowDetail readRowDetail(Context& context, const TracedEvent& traced, Zone zone);

} // namespace readerdesk::workflows
