#pragma once

#include "models/core/failure.h"

#include <atomic>

namespace readerdesk::workflows {

/// Tells one bad subscription, which a run can do without, from a Stripe that is down. Any thread may use it.
class ReadTroubles {
public:
    void noteSuccess() { m_inARow = 0; }

    /// Gives the trouble for a hold, or throws `failure` on.
    QString noteFailure(const Failure& failure) {
        using enum FailureCode;
        if (!failure.isAnyOf({StripeUnavailable, StripeRefused, StripeNotFound, WrongAccount, WrongMode}) ||
            ++m_inARow >= mostInARow) {
            throw Failure(failure);
        }
        return failure.message;
    }

private:
    static constexpr int mostInARow = 10;

    std::atomic<int> m_inARow = 0;
};

} // namespace readerdesk::workflows
