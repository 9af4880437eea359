#pragma once

#include "models/domain/installation.h"
#include "models/domain/ownership.h"
#include "models/store/store.h"

// Reads that several workflows share.
namespace readerdesk::store {

/// Throws `rows_hidden` if row-level security would make billing's tables look empty.
Installation readInstallation(const Store& store, const AccessRule& desktopRule);

Catalogue readCatalogue(const Store& store);

Owners readOwners(const Store& store, const Installation& installation, const QList<OwnerClues>& clues);

QHash<QString, Reader> readReaders(const Store& store, const QStringList& readerIds);

/// By reader id.
QHash<QString, QList<SubscriptionRow>> readSubscriptions(const Store& store, const QStringList& readerIds);

/// Which of these events billing has a row for.
QSet<QString> readRecordedEvents(const Store& store, const QStringList& eventIds);

struct Delivery {
    WebhookRow row;
    QString outboxType; ///< Of the outbox row that it caused, if any
};

/// By event id. An event without a row is absent.
QHash<QString, Delivery> readDeliveries(const Store& store, const QStringList& eventIds);

} // namespace readerdesk::store
