#pragma once

#include "tests/support/story.h"

// Story's rules under the habits of other sites. None has an outbox or plans, and only active and trialing give access.
namespace readerdesk::testing {

enum class Habits {
    Mirror,     ///< Reads afresh, logs every event, and runs a failed one again
    Queue,      ///< Reads afresh, and keeps only what it did not finish
    Overwriter, ///< Stores any payload, and of it only status and price. No log
    Checkouts,  ///< Stores any payload, has rows for begun checkouts, and writes an update with no row over another
    Marker,     ///< Drops a payload that is no newer than its marker. No log
    Team,       ///< One subscription's id and status, in columns of the reader
    Flag,       ///< Nothing is known of its handler
};

Rules rulesWith(Habits habits);

} // namespace readerdesk::testing
