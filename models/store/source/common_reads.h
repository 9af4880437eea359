#pragma once

#include "models/domain/source/installation.h"
#include "models/domain/source/ownership.h"
#include "models/store/store.h"

// Reads that several workflows share.
namespace readerdesk::store {

Catalogue readCatalogue(const Store& store);

Owners readOwners(const Store& store, const Installation& installation, const QList<OwnerClues>& clues);

/// The two halves of readOwners(), for sharing a round trip with other statements.
QString ownersStatement(const Store& store, const Installation& installation, const QList<OwnerClues>& clues);
Owners toOwners(const Rows& rows);

QHash<ReaderId, Reader> readReaders(const Store& store, const ReaderIds& readerIds);

/// By reader id.
QHash<ReaderId, QList<SubscriptionRow>> readSubscriptions(const Store& store, const ReaderIds& readerIds);

/// Which of these events the site has a row for.
QSet<QString> readRecordedEvents(const Store& store, const QStringList& eventIds);

struct Delivery {
    WebhookRow row;
    QString outboxType; ///< Of the outbox row that it caused, if any
};

/// By event id. An event without a row is absent.
QHash<QString, Delivery> readDeliveries(const Store& store, const QStringList& eventIds);

/// Our links as a relation of customer_id and reader_id. It is empty where they cannot be read.
SqlValue linksRelation(const Installation& installation);

} // namespace readerdesk::store
