#pragma once

#include "models/domain/reader/facts.h"
#include "models/workflows/session/context.h"

// The one gathering of a reader's facts, for the verdict and for all that can change their access.
namespace readerdesk::workflows {

/// Each reads all that the one before it does.
enum class Depth {
    Repair,   ///< What the policy weighs: every subscription under every customer who may be the reader
    Causes,   ///< The events behind each difference
    Verdict,  ///< The money
    Timeline, ///< Lost events that did no harm
};

struct Gathering {
    Depth depth = Depth::Repair;
    std::optional<QStringList> eventIds; ///< The stored events to read, if they were looked up for many readers at once
    QStringList customers;               ///< Further ones that the reader's subscriptions were just seen under
    QString unlinking;                   ///< A linked customer to treat as withdrawn
};

/// The site's rows and then Stripe's side: the other order could revive someone who has just cancelled.
ReaderFacts gatherFacts(Context& context, const ReaderId& readerId, const Gathering& gathering);

/// The second half, for a window that has shown the first. It throws only if the reader's own subscriptions cannot be
/// read; any other request that fails leaves a gap.
void gatherStripeSide(Context& context, ReaderFacts& facts, const Gathering& gathering);

/// For a look-up whose Stripe side was gathered while its history was pending: adds that, and what follows from it.
void gatherWithHistory(Context& context, ReaderFacts& facts, const StoredFacts& whole, const Gathering& gathering);

} // namespace readerdesk::workflows
