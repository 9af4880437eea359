#pragma once

#include "models/domain/repair/resend_plan.h"
#include "models/workflows/session/guards.h"

namespace readerdesk::workflows {

constexpr int maxResendBatch = 1000;

struct ResendPlan {
    QList<ResendItem> items; ///< Oldest first
    Endpoint endpoint;
    std::optional<Failure> blocked; ///< Why this login could not send it
};

ResendPlan previewResend(Context& context, const QStringList& eventIds);

/// One outcome for each item. The first whose arrival can be seen is a trial: if it does not arrive, the rest are not
/// sent. A stop request does not throw: it ends the batch, and the outcomes say what was sent.
QList<ResendOutcome> resend(Context& context, const ResendPlan& plan, const Approval& approval,
                            std::chrono::seconds wait = 30s);

} // namespace readerdesk::workflows
