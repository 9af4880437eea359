#pragma once

#include "models/domain/repair/resend_result.h"
#include "models/workflows/session/guards.h"

namespace readerdesk::workflows {

constexpr int maxResendBatch = 1000;

struct ResendPlan {
    QList<ResendItem> items; ///< Oldest first
    Endpoint endpoint;
    Rules rules;
    QHash<ReaderId, QStringList> storedEventIds; ///< Of each reader whose access may change
    std::optional<Failure> blocked;              ///< Why this login could not send it
};

ResendPlan previewResend(Context& context, const QStringList& eventIds);

struct ResendOutcome {
    QString eventId;
    std::optional<Reader> reader;
    ResendResult result = ResendResult::Preview;
    std::optional<ResendRefusal> refusal;
    QString message; ///< What was seen
};

/// One outcome for each item. An event that can change access is assessed again just before it goes. The first whose
/// arrival can be seen is a trial: if it does not arrive, the rest are not sent. Once something has been sent, neither
/// a stop request nor a failure throws: it ends the batch, and the outcomes say what was sent.
QList<ResendOutcome> resend(Context& context, const ResendPlan& plan, const Approval& approval,
                            std::chrono::seconds wait = 30s);

} // namespace readerdesk::workflows
