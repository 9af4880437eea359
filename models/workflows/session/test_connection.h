#pragma once

#include "models/core/text.h"
#include "models/core/tone.h"
#include "models/workflows/session/context.h"

namespace readerdesk::workflows {

/// Why this login can repair nothing, or nothing if it can.
std::optional<Failure> whyOnlyReads(const Installation& installation);

struct DatabaseTest {
    Installation installation;
    QString text;
};

/// Connects, and touches every table of the source profile.
DatabaseTest testDatabase(Context& context);

struct StripeTest {
    Tone tone = Tone::Good;
    QString text;
};

/// Reads one of each kind of object that a lookup needs, and the endpoint. `installation` is the database's, if known.
StripeTest testStripe(Context& context, const std::optional<Installation>& installation);

} // namespace readerdesk::workflows
