#pragma once

#include "models/domain/timeline/timeline.h"

namespace readerdesk {

/// Every recorded change to the reader's subscription rows, from the outbox and our ledger, in the order of writing.
QList<TimelineEntry> entitlementEntries(const ReaderFacts& facts);

/// What a resend should write, for its action's details.
QJsonObject resendWriteJson(const Change& write);

} // namespace readerdesk
