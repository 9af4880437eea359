#pragma once

#include "models/domain/reader/facts.h"
#include "models/domain/reader/query.h"
#include "models/domain/source/installation.h"
#include "models/store/store.h"

// Finding one reader, and all that the database knows of them.
namespace readerdesk::store {

/// The newest this many of a reader's webhook rows are read.
constexpr int maxReaderEvents = 10'000;

/// By an email address or one of the site's own ids.
QList<Reader> findReaders(const Store& store, const Query& query);
/// What a search for `query` reads first, for Store::readAhead(). Empty if it reads nothing.
QStringList firstSearchStatements(const Store& store, const Installation& installation, const Query& query);

/// Whose address or name holds each word.
QList<Reader> readersLike(const Store& store, const QString& words, int limit);
/// Whose address may have been mistyped as this one, the closest first. It reads every reader.
QList<Reader> readersWithEmailNear(const Store& store, const QString& typed);

/// A few stored events that name this Stripe id. Without the lookup indexes, all but an event's id cost one scan.
QList<StripeEvent> findStoredEvents(const Store& store, const Installation& installation, const Query& query);

/// With its whole payload.
std::optional<WebhookRow> readWebhook(const Store& store, const QString& eventId);

/// Which of a reader's webhook rows to read. By default all that name them.
struct History {
    std::optional<QStringList> eventIds; ///< Only these, which takes no scan
    QStringList charges; ///< Also the disputes and refunds of charges that no stored event ties to the reader
};

/// Their payloads hold only what rules and sentences read: see resources/sql/fragments/webhook_digest.sql.
StoredFacts readStoredFacts(const Store& store, const Installation& installation, const Reader& reader,
                            const History& history = {});

/// The same without the log and the outbox, which may take a scan.
StoredFacts readSmallTables(const Store& store, const Installation& installation, const Reader& reader);
/// Finds the reader's webhook rows.
QString readerWebhooksStatement(const Store& store, const Installation& installation, const Reader& reader,
                                const History& history);

/// For each reader, the stored events that change their subscriptions. Without the lookup indexes it is one scan for
/// all.
QHash<ReaderId, QStringList> readSubscriptionEventIds(const Store& store, const Installation& installation,
                                                      const QHash<ReaderId, QStringList>& subscriptionsByReader);

/// With the indexes, each use of the keys is an index lookup. Without them, all uses share one scan.
Parameters withWebhookKeys(const Store& store, const Installation& installation, Parameters parameters);

/// Finds the outbox rows of these webhook rows and subscriptions.
QString readerOutboxStatement(const Store& store, const StoredFacts& facts);

} // namespace readerdesk::store
