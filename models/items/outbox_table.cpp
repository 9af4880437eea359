#include "models/items/outbox_table.h"

#include "models/wording/phrases.h"

namespace readerdesk::items {
namespace {

template <typename Read>
Column<OutboxEntry> outboxTextColumn(const QString& key, const QString& title, Read read, int width) {
    return {
        .key = key,
        .title = title,
        .text = read,
        .value =
            [read](const OutboxEntry& each) { return read(each).isEmpty() ? QJsonValue() : QJsonValue(read(each)); },
        .width = width};
}

} // namespace

QList<Column<OutboxEntry>> outboxColumns() {
    using Entry = const OutboxEntry&;
    return {
        {.key = "time", .title = Tr::tr("Time"), .time = [](Entry each) { return each.row.eventTime; }, .width = 15},
        outboxTextColumn(
            "type", Tr::tr("Type"), [](Entry each) { return each.row.type; }, 24),
        outboxTextColumn(
            "reader", Tr::tr("Reader"), [](Entry each) { return each.reader.name(); }, 24),
        {.key = "published_at",
         .title = Tr::tr("Published"),
         .time = [](Entry each) { return each.row.publishedAt; },
         .width = 15},
        {.key = "attempts",
         .title = Tr::tr("Attempts"),
         .text = [](Entry each) { return each.row.attempts ? numberText(*each.row.attempts) : QString(); },
         .number = [](Entry each) { return each.row.attempts.value_or(-1); },
         .value = [](Entry each) { return each.row.attempts ? QJsonValue(*each.row.attempts) : QJsonValue(); },
         .width = 6},
        outboxTextColumn(
            "subject", Tr::tr("Subject"), [](Entry each) { return each.row.subject; }, 30),
        outboxTextColumn(
            "event_id", Tr::tr("Event"), [](Entry each) { return each.row.eventId; }, 24),
        outboxTextColumn("id", Tr::tr("Row"), [](Entry each) { return each.row.id; }, 30)};
}

} // namespace readerdesk::items
