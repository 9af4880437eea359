#include "models/store/source/outbox_reads.h"

#include "models/store/source/common_reads.h"
#include "models/store/source/row_mapping.h"

namespace readerdesk::store {
namespace {

QList<OutboxRow> readOutboxPage(const Store& store, const OutboxFilter& filter, qint64 limit) {
    // A profile need not have `published_at`, so only this filter names it.
    const SqlValue state = SqlValue::raw(filter.unpublishedOnly ? "o.published_at is null" : "true");
    return mapRows(store.read("pipeline/outbox", {{"text", filter.text},
                                                  {"state", state},
                                                  {"from", filter.from ? SqlValue(*filter.from) : "-infinity"},
                                                  {"until", filter.until ? SqlValue(*filter.until) : "infinity"},
                                                  {"before_row", filter.beforeRow},
                                                  {"limit", limit}}),
                   toOutbox);
}

} // namespace

QList<OutboxEntry> readOutboxEntries(const Store& store, const Installation& installation, const OutboxFilter& filter,
                                     qint64 limit) {
    QList<OutboxRow> outbox = readOutboxPage(store, filter, limit);
    QStringList subjects;
    for (const OutboxRow& row : std::as_const(outbox)) {
        subjects.append(row.subject);
    }
    const QList<SubscriptionRow> rows =
        mapRows(store.read("pipeline/outbox_subjects", {{"subjects", subjects}}), toSubscription);
    QHash<QString, QString> stripeIds;
    for (const SubscriptionRow& row : rows) {
        stripeIds.insert(row.id, row.stripeId);
    }
    // A subject is a subscription's row, or else Stripe's id of a subscription or a customer.
    QList<OwnerClues> clues;
    QStringList started;
    for (const OutboxRow& row : std::as_const(outbox)) {
        clues.append({.subscriptionId = stripeIds.value(row.subject, row.subject), .customerId = row.subject});
        if (row.effect == OutboxRow::Effect::Started && row.eventId.isEmpty()) {
            started.append(clues.last().subscriptionId);
        }
    }
    if (!started.isEmpty()) {
        linkStartedRows(outbox, mapRows(store.read("pipeline/creations", {{"subscription_ids", started}}), toWebhook),
                        rows);
    }
    const Owners owners = readOwners(store, installation, clues);
    QList<OutboxEntry> entries;
    for (qsizetype index = 0; index < outbox.size(); ++index) {
        const Reader* reader = owners.ownerOf(clues[index]);
        entries.append({outbox[index], reader ? *reader : Reader()});
    }
    return entries;
}

} // namespace readerdesk::store
