#include "models/store/source/pipeline_reads.h"

#include "models/store/ledger/event_index.h"
#include "models/store/source/common_reads.h"

namespace readerdesk::store {
namespace {

/// Keeps one copy of a text that many rows repeat.
class SharedTexts {
public:
    QString operator()(const QString& text) { return *m_texts.insert(text); }

private:
    QSet<QString> m_texts;
};

Outcome outcomeIn(const Row& row) {
    return fromCode<Outcome>(row.text("outcome")).value_or(Outcome::Failed);
}

Receipt toReceipt(const Row& row, const Store& store, SharedTexts& shared) {
    const bool hasOutbox = store.profile().vocabulary.hasOutbox;
    return {.receivedAt = row.instant("received_at").value_or(Instant()),
            .outcome = outcomeIn(row),
            .reason = shared(row.text("reason")),
            .hadEffect = hasOutbox ? row.flag("has_outbox_row") : outcomeIn(row) == Outcome::Handled,
            .processedAt = row.instant("processed_at")};
}

MaybeInstant payloadTime(const QString& text) {
    bool isNumber = false;
    const double seconds = text.toDouble(&isNumber);
    return instantFromJson(isNumber ? QJsonValue(seconds) : QJsonValue(text));
}

QStringList eventIdsIn(const Rows& rows) {
    return mapRows(rows, [](const Row& row) { return row.text("event_id"); });
}

} // namespace

QHash<QString, Receipt> readReceipts(const Store& store, const QStringList& eventIds) {
    QHash<QString, Receipt> receipts;
    SharedTexts shared;
    for (const Row& row : store.read("pipeline/receipts", {{"event_ids", eventIds}})) {
        const QString id = row.text("event_id");
        const Receipt receipt = toReceipt(row, store, shared);
        const auto earlier = receipts.constFind(id);
        receipts.insert(id, earlier == receipts.cend() ? receipt : earlier->joinedWith(receipt));
    }
    return receipts;
}

QList<TracedEvent> readRowDigests(const Store& store, const QStringList& eventIds) {
    const Parameters parameters = {{"event_ids", eventIds}};
    const QList<Rows> results = store.readTogether(
        {store.statement("pipeline/receipts", parameters), store.statement("pipeline/digests", parameters)});
    SharedTexts shared;
    QHash<QString, TracedEvent> found;
    for (const Row& row : results[0]) {
        TracedEvent& traced = found[row.text("event_id")];
        const Receipt receipt = toReceipt(row, store, shared);
        traced.event.type = shared(row.text("type"));
        traced.receipt = traced.receipt ? traced.receipt->joinedWith(receipt) : receipt;
    }
    for (const Row& row : results[1]) {
        TracedEvent& traced = found[row.text("event_id")];
        EventDigest& event = traced.event;
        event.created = payloadTime(row.text("created")).value_or(traced.receipt->receivedAt);
        event.clues = {row.text("subscription_id"), ReaderId(row.text("named_reader_id")), row.text("customer_id")};
        event.apiVersion = shared(row.text("api_version"));
        if (event.changesSubscription()) {
            event.status = shared(row.text("status"));
            event.priceIds = row.texts("price_ids");
            std::ranges::transform(event.priceIds, event.priceIds.begin(), std::ref(shared));
        }
    }
    QList<TracedEvent> rows;
    rows.reserve(found.size());
    for (const QString& id : eventIds) {
        if (const auto row = found.find(id); row != found.end()) {
            rows.emplaceBack(std::move(*row)).event.id = id;
            found.erase(row);
        }
    }
    return rows;
}

TraceFacts readTraceFacts(const Store& store, const Installation& installation, std::span<const TracedEvent> events,
                          const Rules& rules) {
    QList<OwnerClues> clues;
    QStringList eventIds;
    QStringList customerIds;
    for (const TracedEvent& traced : events) {
        customerIds.append(traced.event.clues.customerId);
        clues.append(traced.event.clues);
        eventIds.append(traced.event.id);
    }
    TraceFacts facts{.owners = readOwners(store, installation, clues)};
    const ReaderIds readerIds = facts.owners.readers.keys();
    facts.rowsByReader = readSubscriptions(store, readerIds);
    if (!installation.ledgerReadable) {
        return facts;
    }
    for (const EventDigest& event : readSubscriptionEventsOf(store, distinct(customerIds))) {
        facts.indexed.add(event, rules);
    }
    const QList<Rows> ledger = store.readTogether({store.statement("pipeline/repairs", {{"reader_ids", readerIds}}),
                                                   store.statement("pipeline/resolutions", {{"event_ids", eventIds}}),
                                                   store.statement("audit/indexed_until")});
    facts.indexed.wholeUntil = ledger[2].first().instant("at").value_or(Instant::min());
    for (const Row& row : ledger[0]) {
        facts.repairedAt.insert(row.text("subscription_id"), *row.instant("at"));
    }
    for (const Row& row : ledger[1]) {
        facts.resolutions.insert(row.text("subject"),
                                 {*row.instant("at"), row.text("actor"), row.text("reason"), row.text("outcome"),
                                  parseInstant(row.text("tried_at")), row.flag("row_only")});
    }
    return facts;
}

QHash<QString, QString> readPayers(const Store& store, const QStringList& eventIds) {
    QHash<QString, QString> payers;
    for (const Row& row : store.read("pipeline/payers", {{"event_ids", eventIds}})) {
        payers.insert(row.text("event_id"), row.text("customer_id"));
    }
    return payers;
}

void forParkedIds(const Store& store, const ParkedFilter& filter,
                  const std::function<void(const QStringList&, qint64)>& take) {
    QStringList hidden;
    for (const auto& [name, reason] : store.profile().vocabulary.ignoreReasons.asKeyValueRange()) {
        // Whether an event on a canceled row was harmless depends on what it says.
        if (!filter.withHarmless && reason.harmless && reason.meaning != IgnoreMeaning::Terminal) {
            hidden.append(name);
        }
    }
    for (const Row& batch : store.read("pipeline/parked", {{"hidden_reasons", hidden},
                                                           {"any_type", !filter.subscriptionEventsOnly},
                                                           {"any_customer", !filter.customerIds},
                                                           {"customer_ids", filter.customerIds.value_or(QStringList())},
                                                           {"batch", idsPerRead}})) {
        take(batch.texts("event_ids"), batch.integer("total"));
    }
}

QStringList readRowIds(const Store& store, const RowFilter& filter, qint64 limit) {
    return eventIdsIn(store.read("pipeline/browse", {{"type", filter.type},
                                                     {"outcome", filter.outcome ? codeOf(*filter.outcome) : QString()},
                                                     {"from", filter.from ? SqlValue(*filter.from) : "-infinity"},
                                                     {"until", filter.until ? SqlValue(*filter.until) : "infinity"},
                                                     {"before_event", filter.beforeEvent},
                                                     {"limit", limit}}));
}

QStringList readActedOnArrivals(const Store& store, const TimeRange& range) {
    return eventIdsIn(store.read(
        "pipeline/arrivals",
        {{"from", range.from}, {"until", range.until}, {"types", store.profile().vocabulary.actedOn.keys()}}));
}

} // namespace readerdesk::store
