#include "models/store/source/common_reads.h"

#include "models/store/source/row_mapping.h"

namespace readerdesk::store {

Catalogue readCatalogue(const Store& store) {
    return Catalogue::of(mapRows(store.read("plans"), toPlan), store.profile().vocabulary.traits.needsPlan);
}

SqlValue linksRelation(const Installation& installation) {
    return SqlValue::raw(installation.ledgerReadable ? "readerdesk.links"
                                                     : "(select '' as customer_id, '' as reader_id where false)");
}

QString ownersStatement(const Store& store, const Installation& installation, const QList<OwnerClues>& clues) {
    QSet<QString> subscriptions;
    QSet<QString> customers;
    QSet<ReaderId> named;
    for (const OwnerClues& each : clues) {
        subscriptions.insert(each.subscriptionId);
        customers.insert(each.customerId);
        named.insert(each.namedReaderId);
    }
    subscriptions.remove({});
    customers.remove({});
    const Parameters parameters = {
        {"subscription_ids", QStringList(subscriptions.values())},
        {"customer_ids", QStringList(customers.values())},
        {"reader_ids", store.profile().possibleIds(named.values())},
        {"id_type", SqlValue::raw(store.profile().idType)},
        {"is_freed", SqlValue::raw(installation.ledgerReadable ? store.statement("is_freed") : "false")}};
    const QString billings = store.statement("owners", parameters);
    return installation.ledgerReadable ? billings + "union all\n" + store.statement("owners_by_link", parameters)
                                       : billings;
}

Owners toOwners(const Rows& rows) {
    Owners owners;
    for (const Row& row : rows) {
        const Reader reader = toReader(row);
        const QString via = row.text("via");
        owners.readers.insert(reader.id, reader);
        if (via == u"subscription") {
            owners.bySubscription.insert(row.text("clue"), reader.id);
        } else if (via == u"customer") {
            owners.byCustomer.insert(row.text("clue"), reader.id);
        } else if (via == u"link") {
            owners.byLink.insert(row.text("clue"), reader.id);
        }
    }
    return owners;
}

Owners readOwners(const Store& store, const Installation& installation, const QList<OwnerClues>& clues) {
    return clues.isEmpty() ? Owners()
                           : toOwners(store.readTogether({ownersStatement(store, installation, clues)}).first());
}

QHash<ReaderId, Reader> readReaders(const Store& store, const ReaderIds& readerIds) {
    QHash<ReaderId, Reader> readers;
    for (const Row& row : store.read("readers_by_id", {{"reader_ids", store.profile().possibleIds(readerIds)}})) {
        readers.insert(ReaderId(row.text("id")), toReader(row));
    }
    return readers;
}

QHash<ReaderId, QList<SubscriptionRow>> readSubscriptions(const Store& store, const ReaderIds& readerIds) {
    QHash<ReaderId, QList<SubscriptionRow>> rows;
    for (const Row& row :
         store.read("subscriptions_of_readers", {{"reader_ids", store.profile().possibleIds(readerIds)}})) {
        rows[ReaderId(row.text("reader_id"))].append(toSubscription(row));
    }
    return rows;
}

QSet<QString> readRecordedEvents(const Store& store, const QStringList& eventIds) {
    QSet<QString> recorded;
    for (const Row& row : eventIds.isEmpty() ? Rows() : store.read("recorded_events", {{"event_ids", eventIds}})) {
        recorded.insert(row.text("event_id"));
    }
    return recorded;
}

QHash<QString, Delivery> readDeliveries(const Store& store, const QStringList& eventIds) {
    QHash<QString, Delivery> deliveries;
    for (const Row& row : store.read("deliveries", {{"event_ids", eventIds}})) {
        deliveries.insert(row.text("event_id"), {toWebhook(row), row.text("outbox_type")});
    }
    return deliveries;
}

} // namespace readerdesk::store
