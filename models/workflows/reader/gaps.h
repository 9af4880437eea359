#pragma once

#include "models/core/failure.h"
#include "models/domain/reader/facts.h"
#include "models/stripe/client.h"

namespace readerdesk::workflows {

/// Runs `step`. Trouble with Stripe leaves a gap in place of an exception. `permission` is the one that it needs.
template <typename Step>
void orLeaveGap(QList<Gap>& gaps, Gap::Subject subject, const Step& step, const QString& permission = {}) {
    try {
        step();
    } catch (const Failure& failure) {
        if (!stripe::isStripeTrouble(failure)) {
            throw;
        }
        if (std::ranges::count(gaps, subject, &Gap::subject) == 0) {
            gaps.append({subject, failure.message, failure.code == FailureCode::StripePermission ? permission : ""});
        }
    }
}

} // namespace readerdesk::workflows
