#pragma once

#include "models/core/failure.h"
#include "models/domain/reader/facts.h"
#include "models/stripe/client.h"

namespace readerdesk::workflows {

/// Runs `step`. Trouble with Stripe leaves a gap in place of an exception.
template <typename Step>
void orLeaveGap(QList<Gap>& gaps, Gap::Subject subject, const Step& step) {
    try {
        step();
    } catch (const Failure& failure) {
        if (!stripe::isStripeTrouble(failure)) {
            throw;
        }
        if (std::ranges::count(gaps, subject, &Gap::subject) == 0) {
            gaps.append({subject, failure.message});
        }
    }
}

} // namespace readerdesk::workflows
