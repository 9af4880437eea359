#pragma once

#include "models/domain/pipeline/audit.h"
#include "models/workflows/session/context.h"

namespace readerdesk::workflows {

constexpr auto longestAudit = std::chrono::days(366);

struct AuditRequest {
    Duration length = 24h;
    MaybeInstant from;   ///< Stands in for `length`
    MaybeInstant until;  ///< Now, if there is none or it is later
    bool reread = false; ///< Asks Stripe even for what our index covers
};

struct AuditReport {
    Audit audit;
    qint64 requests = 0;                 ///< To Stripe
    qint64 fromIndex = 0;                ///< Events that were not read from Stripe again
    std::optional<Failure> indexFailure; ///< Why what was read could not be kept
};

/// Throws unless everything that Stripe still lists in the range was read. For an engineer, what it had read by then is
/// kept, and the next audit goes on from there; so are the clusters that it saw.
AuditReport runAudit(Context& context, const AuditRequest& request);

} // namespace readerdesk::workflows
