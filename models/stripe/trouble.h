#pragma once

#include "models/stripe/client.h"

namespace readerdesk::stripe {

/// Runs `read`. Gives Stripe's trouble in words if that stopped it, and otherwise nothing. Other failures pass.
template <typename Read>
QString troubleOf(Read read) {
    try {
        read();
        return {};
    } catch (const Failure& failure) {
        if (!isStripeTrouble(failure)) {
            throw;
        }
        return failure.message;
    }
}

} // namespace readerdesk::stripe
