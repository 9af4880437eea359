#pragma once

#include "models/domain/reader/facts.h"
#include "models/domain/runs/run_plan.h"
#include "models/domain/source/installation.h"
#include "models/store/store.h"

// What a run reads of the site, a batch at a time.
namespace readerdesk::store {

struct RowStanding {
    QString subscriptionId;
    bool live = false;
    bool changed = false; ///< Written after `since`
    bool ranOut = false;  ///< Live, with a period that ended between `since` and now
};

/// Visits every live row, and every other that changed after `since`.
void forEachRowStanding(const Store& store, Instant since, const std::function<void(const RowStanding&)>& visit);

/// Readers with a live row that may have come through a link since withdrawn.
ReaderIds readUnlinkedWithRows(const Store& store);

/// Readers who have access by a row that names no subscription and is no gift.
ReaderIds readFlaggedReaders(const Store& store);

struct OwnedRows {
    Owners owners;
    QMultiHash<QString, SubscriptionRow> rows; ///< By Stripe's id
};

OwnedRows readOwnedRows(const Store& store, const Installation& installation, const QList<OwnerClues>& clues);

/// What diagnose() needs for all of these readers, as if they were one. `eventIds` are of their subscriptions.
StoredFacts readHistories(const Store& store, const Installation& installation, const QList<Sides>& readers,
                          const QStringList& eventIds);

} // namespace readerdesk::store
