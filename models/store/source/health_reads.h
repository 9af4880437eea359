#pragma once

#include "models/domain/pipeline/health_facts.h"
#include "models/domain/source/installation.h"
#include "models/store/store.h"

namespace readerdesk::store {

PipelineCounts readPipelineCounts(const Store& store, Instant now);

std::optional<Ping> readLastPing(const Store& store, Instant now);

/// The prices with no plan that lead readers' parked subscription events, latest first.
QStringList readParkedPrices(const Store& store);

/// Nothing if there is a ledger and this login cannot read it.
std::optional<RunCover> readRunCover(const Store& store, const Installation& installation);

} // namespace readerdesk::store
