#include "models/store/source/reader_reads.h"

#include "models/core/spelling.h"
#include "models/domain/pipeline/incident.h"
#include "models/domain/reader/event_search.h"
#include "models/store/source/common_reads.h"
#include "models/store/source/row_mapping.h"

namespace readerdesk::store {
namespace {

/// The site's rows and our ledger, and with `history` the log, on one snapshot.
StoredFacts readOwnRows(const Store& store, const Installation& installation, const Reader& reader,
                        const std::optional<History>& history) {
    const Parameters parameters = {{"reader_id", reader.id},
                                   {"reader_ids", ReaderIds{reader.id}},
                                   {"customer_ids", StoredFacts{.reader = reader}.ownCustomers()}};
    QStringList statements;
    for (const QString& name : QStringList{"subscriptions_of_readers"} +
                                   (installation.ledgerReadable ? QStringList{"reader/changes", "reader/touches",
                                                                              "reader/actions", "reader/links_and_runs"}
                                                                : QStringList())) {
        statements.append(store.statement(name, parameters));
    }
    if (history) {
        statements.append(readerWebhooksStatement(store, installation, reader, *history));
    }
    QList<Rows> answers = store.readTogether(statements);

    StoredFacts facts{.reader = reader, .rows = mapRows(answers.takeFirst(), toSubscription)};
    facts.historyPending = !history;
    facts.webhooks = mapRows(history ? answers.takeLast() : Rows(), toWebhook);
    facts.historyCut = facts.webhooks.size() > maxReaderEvents;
    facts.webhooks.resize(std::min<qsizetype>(facts.webhooks.size(), maxReaderEvents));
    std::ranges::reverse(facts.webhooks);
    facts.ledgerHidden = installation.schemaVersion > 0 && !installation.ledgerReadable;
    if (installation.ledgerReadable) {
        facts.changes = mapRows(answers.takeFirst(), toLedgerChange);
        facts.touches = mapRows(answers.takeFirst(), toTouch);
        facts.actions = mapRows(answers.takeFirst(), toAction);
        const Row rest = answers.first().first();
        facts.linkedCustomers = rest.texts("linked_customers");
        facts.withdrawnCustomers = rest.texts("withdrawn_customers");
        facts.repairOpenUntil = rest.instant("repair_open_until");
        facts.lastFullRun = rest.instant("last_full_run");
        facts.lastRun = rest.instant("last_run");
        for (const QJsonValue decision : rest.array("decisions")) {
            facts.decisions.append(toDecision(decision.toObject()));
        }
        for (const QJsonValue incident : rest.array("incidents")) {
            facts.incidents.append(
                {instantFromJson(incident[0]).value_or(Instant()), instantFromJson(incident[1]).value_or(Instant())});
        }
        facts.incidents = joinClusters(facts.incidents);
        const QJsonObject exemptions = rest.object("exemptions");
        for (auto each = exemptions.begin(); each != exemptions.end(); ++each) {
            facts.exemptions.insert(each.key(), instantFromJson(*each).value_or(Instant::max()));
        }
    }
    return facts;
}

/// One Stripe customer can pay for several readers, so some of its events are another reader's.
void dropOtherReadersEvents(StoredFacts& facts, const Owners& owners, const Vocabulary& vocabulary) {
    const auto isAnothers = [&](const StripeEvent& event) {
        const OwnerClues clues = cluesOf(event, vocabulary);
        const Reader* owner = owners.ownerOf(clues);
        const bool claimedForUs = event.changesSubscription() && clues.namedReaderId == facts.reader.id;
        return owner && owner->id != facts.reader.id && !claimedForUs;
    };
    QSet<QString> dropped;
    for (const WebhookRow& row : std::as_const(facts.webhooks)) {
        if (isAnothers(row.event)) {
            dropped.insert(row.event.id);
        }
    }
    facts.webhooks.removeIf([&](const WebhookRow& row) { return dropped.contains(row.event.id); });
    facts.outbox.removeIf([&](const OutboxRow& row) { return dropped.contains(row.eventId); });
}

QString readersStatement(const Store& store, const Query& query) {
    if (query.kind == Query::Kind::Email) {
        return store.statement("reader/by_email", {{"email", query.value}});
    }
    const SourceProfile& profile = store.profile();
    const auto ifOfType = [&](const QString& type) {
        return canBeOfType(query.value, type) ? QStringList{query.value} : QStringList();
    };
    // Where ids are counted up, a number is some row's id and some account's too, by chance.
    const bool isNumber = canBeOfType(query.value, "bigint");
    return store.statement("reader/by_own_id",
                           {{"reader_ids", profile.possibleIds({ReaderId(query.value)})},
                            {"account_ids", isNumber ? QStringList() : ifOfType(profile.accountIdType)},
                            {"row_ids", isNumber ? QStringList() : ifOfType(profile.rowIdType)}});
}

QStringList storedEventsStatements(const Store& store, const Installation& installation, const Query& query) {
    const Parameters parameters = withWebhookKeys(store, installation, {{"id", query.value}});
    const bool isEvent = query.kind == Query::Kind::Event;
    QStringList statements = {store.statement(isEvent ? "reader/event_by_id" : "reader/events_naming", parameters)};
    if (isEvent && installation.ledgerReadable) {
        statements.append(store.statement("reader/indexed_event_by_id", parameters));
    }
    return statements;
}

} // namespace

Parameters withWebhookKeys(const Store& store, const Installation& installation, Parameters parameters) {
    parameters.insert("webhook_keys", SqlValue::raw(store.statement(installation.indexed ? "webhook_keys_indexed"
                                                                                         : "webhook_keys_scanned")));
    return parameters;
}

QString readerOutboxStatement(const Store& store, const StoredFacts& facts) {
    QStringList eventIds;
    QStringList rowIds;
    QStringList rowlessStarts;
    for (const WebhookRow& row : facts.webhooks) {
        eventIds.append(row.event.id);
        if (row.event.createsSubscription() && row.outcome == Outcome::Handled &&
            !facts.row(row.event.subscriptionId)) {
            rowlessStarts.append(isoText(row.at()));
        }
    }
    for (const SubscriptionRow& row : facts.rows) {
        rowIds.append(row.id);
    }
    return store.statement("reader/outbox", {{"event_ids", eventIds},
                                             {"row_ids", rowIds},
                                             {"account_id", SqlValue::nullIfEmpty(facts.reader.accountId)},
                                             {"rowless_starts", rowlessStarts},
                                             {"has_rowless_starts", !rowlessStarts.isEmpty()}});
}

QString readerWebhooksStatement(const Store& store, const Installation& installation, const Reader& reader,
                                const History& history) {
    QStringList named = {"false"};
    for (const QString& key : store.profile().vocabulary.readerMetadataKeys) {
        named << QString("lower(btrim(object -> 'metadata' ->> %1)) = lower(%2)")
                     .arg(SqlValue(key).sql(), SqlValue(reader.id).sql());
    }
    Parameters parameters = {{"reader_id", reader.id},
                             {"customer_ids", StoredFacts{.reader = reader}.ownCustomers()},
                             {"charges", history.charges},
                             {"event_ids", history.eventIds.value_or(QStringList())},
                             {"links", linksRelation(installation)},
                             {"limit", maxReaderEvents + 1},
                             {"object_names_reader", SqlValue::raw(named.join(" or "))}};
    const QString keys = installation.indexed ? "webhook_keys_indexed" : "reader/keys_scanned";
    parameters.insert("webhook_keys", SqlValue::raw(store.statement(keys, parameters)));
    return store.statement(history.eventIds ? "reader/webhooks_among" : "reader/webhooks", parameters);
}

QList<Reader> findReaders(const Store& store, const Query& query) {
    return mapRows(store.readTogether({readersStatement(store, query)}).first(), toReader);
}

QStringList firstSearchStatements(const Store& store, const Installation& installation, const Query& query) {
    if (!query.longer.isEmpty()) {
        return {readersStatement(store, {Query::Kind::Email, query.longer})};
    }
    switch (query.kind) {
    case Query::Kind::Email:
    case Query::Kind::OwnId: return {readersStatement(store, query)};
    case Query::Kind::Customer: return {ownersStatement(store, installation, {{.customerId = query.value}})};
    case Query::Kind::Subscription: return {ownersStatement(store, installation, {{.subscriptionId = query.value}})};
    default: break;
    }
    // A scan is too much to spend on a guess.
    const bool isQuick = query.kind == Query::Kind::Event || (query.isStripeId() && installation.indexed);
    return isQuick ? storedEventsStatements(store, installation, query) : QStringList();
}

QList<Reader> readersLike(const Store& store, const QString& words, int limit) {
    return mapRows(
        store.read("reader/suggestions", {{"words", words.simplified().remove(',').split(' ')}, {"limit", limit}}),
        [](const Row& row) {
            Reader reader = toReader(row);
            reader.email = row.text("address"); // A team is offered under the member's address that fits
            return reader;
        });
}

QList<Reader> readersWithEmailNear(const Store& store, const QString& typed) {
    constexpr qsizetype pieceCount = 7;
    constexpr qsizetype spoiledByTwoSlips = 4;
    const QString wanted = typed.toLower();
    QStringList pieces;
    for (qsizetype index = 0; index < pieceCount; ++index) {
        const qsizetype from = wanted.size() * index / pieceCount;
        pieces.append(wanted.mid(from, wanted.size() * (index + 1) / pieceCount - from));
    }
    QList<Reader> readers = mapRows(
        store.read("reader/near_email", {{"pieces", pieces},
                                         {"least", pieceCount - spoiledByTwoSlips},
                                         {"length", wanted.size()},
                                         {"mailbox", wanted.section('@', 0, 0).section('+', 0, 0).remove('.')}}),
        toReader);
    readers.removeIf([&](const Reader& each) { return !isNearMiss(wanted, each.email); });
    std::ranges::stable_sort(readers, {},
                             [&](const Reader& each) { return editDistance(wanted, each.email.toLower()); });
    return readers;
}

QList<StripeEvent> findStoredEvents(const Store& store, const Installation& installation, const Query& query) {
    QList<Rows> answers = store.readTogether(storedEventsStatements(store, installation, query));
    const bool isPayment = query.kind == Query::Kind::Charge || query.kind == Query::Kind::PaymentIntent;
    // With the indexes nothing scans, and Stripe is asked instead.
    if (answers.first().isEmpty() && isPayment && !installation.indexed) {
        answers.first() = store.read("reader/events_of_payment", {{"id", query.value}});
    }
    return mapRows(answers.first(), [](const Row& row) { return toWebhook(row).event; }) +
           mapRows(answers.value(1), toIndexedEvent);
}

std::optional<WebhookRow> readWebhook(const Store& store, const QString& eventId) {
    const Rows rows = store.read("reader/event_by_id", {{"id", eventId}});
    return rows.isEmpty() ? std::nullopt : std::optional(toWebhook(rows.first()));
}

StoredFacts readSmallTables(const Store& store, const Installation& installation, const Reader& reader) {
    return readOwnRows(store, installation, reader, std::nullopt);
}

StoredFacts readStoredFacts(const Store& store, const Installation& installation, const Reader& reader,
                            const History& history) {
    StoredFacts facts = readOwnRows(store, installation, reader, history);
    const Vocabulary& vocabulary = store.profile().vocabulary;
    QList<OwnerClues> clues;
    QStringList subscriptionIds;
    for (const WebhookRow& row : std::as_const(facts.webhooks)) {
        clues.append(cluesOf(row.event, vocabulary));
    }
    for (const SubscriptionRow& row : std::as_const(facts.rows)) {
        subscriptionIds.append(row.stripeId);
    }
    QStringList statements = {readerOutboxStatement(store, facts), ownersStatement(store, installation, clues)};
    if (installation.ledgerReadable) {
        QSet<QString> payers;
        for (const OwnerClues& each : std::as_const(clues)) {
            payers.insert(each.customerId);
        }
        statements.append(store.statement("reader/indexed_without_row", {{"reader_id", reader.id},
                                                                         {"customer_ids", facts.ownCustomers()},
                                                                         {"payer_ids", QStringList(payers.values())},
                                                                         {"subscription_ids", subscriptionIds}}));
    }
    const QList<Rows> answers = store.readTogether(statements);
    facts.outbox = mapRows(answers[0], toOutbox);
    facts.indexedWithoutRow = mapRows(answers.value(2), toIndexedEvent);
    linkStartedRows(facts.outbox, facts.webhooks, facts.rows);
    dropOtherReadersEvents(facts, toOwners(answers[1]), vocabulary);
    return facts;
}

QHash<ReaderId, QStringList> readSubscriptionEventIds(const Store& store, const Installation& installation,
                                                      const QHash<ReaderId, QStringList>& subscriptionsByReader) {
    QMultiHash<QString, ReaderId> readersByKey;
    for (const auto& [readerId, subscriptionIds] : subscriptionsByReader.asKeyValueRange()) {
        for (const QString& key : subscriptionIds + QStringList{readerId.text()}) {
            readersByKey.insert(key, readerId);
        }
    }
    const Parameters parameters = {{"keys", QStringList(readersByKey.uniqueKeys())},
                                   {"types", subscriptionEventTypes()}};
    QHash<ReaderId, QStringList> ids;
    for (const Row& row : store.read("reader/event_ids", withWebhookKeys(store, installation, parameters))) {
        for (const ReaderId& readerId : readersByKey.values(row.text("key"))) {
            ids[readerId].append(row.text("event_id"));
        }
    }
    return ids;
}

} // namespace readerdesk::store
