#pragma once

#include "models/domain/timeline/timeline.h"

namespace readerdesk {

/// The site's webhook rows and the events that it lacks, in the order in which they happened at Stripe.
/// `changes` are entitlementEntries(), which tell the marker that a stale delivery lost to.
QList<TimelineEntry> eventEntries(const ReaderFacts& facts, const QList<TimelineEntry>& changes);

} // namespace readerdesk
