#include "models/store/source/common_reads.h"

#include "models/store/ledger/schema.h"
#include "models/store/source/row_mapping.h"

namespace readerdesk::store {
namespace {

Failure rowsHidden(const Row& found) {
    QStringList logins = {found.text("quoted_login"), found.text("function_owner_to_mend")};
    logins.removeAll(QString());
    logins.removeDuplicates();
    QStringList mend;
    for (const QString& login : logins) {
        mend.append(QString("ALTER ROLE %1 BYPASSRLS;").arg(login));
    }
    return Failure(
        FailureCode::RowsHidden,
        Tr::tr("Row-level security hides the rows of %1 from this login, so readers would look as if they had "
               "nothing. Each login needs BYPASSRLS itself, and so does the login that ran setup. A superuser "
               "can mend it: %2")
            .arg(found.texts("hidden_tables").join(", "), mend.join(' ')),
        {{"sql", mend.join('\n')}});
}

void readStoredSettings(const Store& store, Installation& installation) {
    const Row settings = store.read("stored_settings").first();
    installation.schemaVersion = static_cast<int>(settings.integer("version"));
    installation.pinnedEndpoint = settings.text("endpoint_id");
    if (!settings.isNull("livemode")) {
        installation.pinnedLivemode = settings.flag("livemode");
        installation.rule = {settings.texts("statuses"), settings.flag("until_period_end"),
                             std::chrono::minutes(settings.integer("grace_minutes"))};
        installation.ruleIsStored = true;
    }
}

} // namespace

Installation readInstallation(const Store& store, const AccessRule& desktopRule) {
    const Row found =
        store.read("installation", {{"tables", store.profile().tables}, {"indexes", lookupIndexNames()}}).first();
    if (!found.texts("hidden_tables").isEmpty()) {
        throw rowsHidden(found);
    }
    const Role supportOrNone = found.flag("support") ? Role::Support : Role::None;
    Installation installation{.now = found.instant("now").value(),
                              .login = found.text("login"),
                              .role = found.flag("engineer") ? Role::Engineer : supportOrNone,
                              .replica = found.flag("replica"),
                              .indexed = found.flag("indexed"),
                              .repairableSchema = store.profile().repairable,
                              .ledgerReadable = found.flag("ledger_readable"),
                              .rule = desktopRule};
    for (const auto& mode : found.array("modes")) {
        installation.storedModes.append(mode.toBool());
    }
    if (found.flag("set_up")) {
        readStoredSettings(store, installation);
    }
    return installation;
}

Catalogue readCatalogue(const Store& store) {
    return {mapRows(store.read("plans"), toPlan)};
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
    const Parameters parameters = {{"subscription_ids", QStringList(subscriptions.values())},
                                   {"customer_ids", QStringList(customers.values())},
                                   {"reader_ids", store.profile().possibleIds(named.values())}};
    const QString billings = store.statement("owners", parameters);
    return installation.ledgerReadable && installation.repairableSchema
               ? billings + "union all\n" + store.statement("owners_by_link", parameters)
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
