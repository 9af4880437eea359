#include "models/store/source/run_reads.h"

#include "models/store/source/common_reads.h"
#include "models/store/source/reader_reads.h"
#include "models/store/source/row_mapping.h"

namespace readerdesk::store {

void forEachRowStanding(const Store& store, Instant since, const std::function<void(const RowStanding&)>& visit) {
    constexpr int rowsPerRead = 10'000;
    for (QString after = "";;) {
        const Rows rows =
            store.read("runs/row_standings", {{"since", since}, {"after", after}, {"limit", rowsPerRead}});
        for (const Row& row : rows) {
            after = row.text("stripe_id");
            visit({after, row.flag("live"), row.flag("changed"), row.flag("ran_out")});
        }
        if (rows.size() < rowsPerRead) {
            return;
        }
    }
}

ReaderIds readUnlinkedWithRows(const Store& store) {
    return mapRows(store.read("runs/unlinked_with_rows"),
                   [](const Row& row) { return ReaderId(row.text("reader_id")); });
}

ReaderIds readFlaggedReaders(const Store& store) {
    return mapRows(store.read("runs/flagged_readers"), [](const Row& row) { return ReaderId(row.text("reader_id")); });
}

OwnedRows readOwnedRows(const Store& store, const Installation& installation, const QList<OwnerClues>& clues) {
    if (clues.isEmpty()) {
        return {};
    }
    QStringList ids;
    std::ranges::transform(clues, std::back_inserter(ids), &OwnerClues::subscriptionId);
    const QList<Rows> answers = store.readTogether(
        {ownersStatement(store, installation, clues), store.statement("runs/rows", {{"subscription_ids", ids}})});
    OwnedRows found{toOwners(answers[0])};
    for (const Row& row : answers[1]) {
        found.rows.insert(row.text("stripe_id"), toSubscription(row));
    }
    return found;
}

StoredFacts readHistories(const Store& store, const Installation& installation, const QList<Sides>& readers,
                          const QStringList& eventIds) {
    StoredFacts facts{.ledgerHidden = installation.schemaVersion > 0 && !installation.ledgerReadable};
    ReaderIds readerIds;
    QStringList subscriptionIds;
    QStringList customerIds;
    for (const Sides& sides : readers) {
        facts.rows += sides.rows;
        readerIds.append(sides.reader.id);
        for (const StripeSubscription& subscription : sides.subscriptions) {
            subscriptionIds.append(subscription.id);
            customerIds.append(subscription.customerId);
        }
    }
    facts.webhooks = mapRows(store.read("runs/webhooks", {{"event_ids", eventIds}}), toWebhook);
    QStringList statements = {readerOutboxStatement(store, facts)};
    if (installation.ledgerReadable) {
        statements << store.statement("runs/changes_of_readers", {{"reader_ids", readerIds}})
                   << store.statement("runs/indexed_without_row",
                                      {{"customer_ids", customerIds}, {"subscription_ids", subscriptionIds}});
    }
    const QList<Rows> answers = store.readTogether(statements);
    facts.outbox = mapRows(answers[0], toOutbox);
    facts.changes = mapRows(answers.value(1), toLedgerChange);
    facts.indexedWithoutRow = mapRows(answers.value(2), toIndexedEvent);
    linkStartedRows(facts.outbox, facts.webhooks, facts.rows);
    return facts;
}

} // namespace readerdesk::store
