#pragma once

#include "models/domain/reader/facts.h"
#include "models/domain/source/installation.h"
#include "models/store/store.h"

// Reads that follow an audit's events to the writes that they did or did not cause.
namespace readerdesk::store {

/// Each reader's rows, with the outbox rows and the repairs of those.
QHash<ReaderId, StoredFacts> readRowHistories(const Store& store, const Installation& installation,
                                              const ReaderIds& readerIds);

/// By subscription, the ids of the handled events that made these readers' rows. Only they hold a first period.
QMultiHash<QString, QString> readCreationIds(const Store& store, const ReaderIds& readerIds);

/// These two need our ledger.
MaybeInstant readLastRepair(const Store& store);
/// The site's rows that caused no outbox row, among the events of subscriptions that we have repaired.
QStringList readSilentRowsOfRepaired(const Store& store);

} // namespace readerdesk::store
