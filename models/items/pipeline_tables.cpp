#include "models/items/pipeline_tables.h"

#include "models/items/table_export.h"
#include "models/wording/phrases.h"
#include "models/wording/pipeline/traced_event_text.h"

#include <QJsonArray>

namespace readerdesk::items {
namespace {

/// Those who need help first.
qint64 accessRank(const TracedEvent& traced) {
    switch (traced.access) {
    case ReaderAccess::LockedOut: return 0;
    case ReaderAccess::NoAccess: return 1;
    case ReaderAccess::HasAccess: return 2;
    case ReaderAccess::NoReader: break;
    }
    return 3;
}

QString rowStateText(const TracedEvent& row) {
    const Outcome outcome = row.receipt->outcome;
    if (outcome == Outcome::Handled && row.receipt->hadEffect) {
        return labelOf(outcome);
    }
    const QString word = outcome == Outcome::Handled ? Tr::tr("Handled, no effect") : labelOf(outcome);
    const QString sequel = row.parkedAgain ? Tr::tr("Parked again") : sequelText(row);
    return sequel.isEmpty() ? word : Tr::tr("%1 (%2)").arg(sequel, word.toLower());
}

Tone rowStateTone(const TracedEvent& row) {
    const Outcome outcome = row.receipt->outcome;
    if (outcome == Outcome::Handled && row.receipt->hadEffect) {
        return Tone::Good;
    }
    if (!sequelText(row).isEmpty() || outcome == Outcome::Ignored) {
        return Tone::Neutral;
    }
    return Tone::Problem;
}

/// With a text of its own, which keeps it left-aligned and clear of the next column.
Column<ParkedGroup> groupCountColumn(const QString& key, const QString& title,
                                     const std::function<qint64(const ParkedGroup&)>& count) {
    return {.key = key,
            .title = title,
            .text = [count](const ParkedGroup& group) { return numberText(count(group)); },
            .number = count,
            .value = [count](const ParkedGroup& group) { return count(group); },
            .width = 6};
}

template <typename Read>
Column<ParkedGroup> groupListColumn(const QString& key, const QString& title, Read list, int width) {
    return {.key = key,
            .title = title,
            .text = [list](const ParkedGroup& group) { return (group.*list).join(", "); },
            .value = [list](const ParkedGroup& group) { return QJsonArray::fromStringList(group.*list); },
            .width = width};
}

} // namespace

Column<TracedEvent> eventTypeColumn() {
    return {.key = "type",
            .title = Tr::tr("Type"),
            .text = [](const TracedEvent& each) { return each.event.type; },
            .width = 24};
}

Column<TracedEvent> eventIdColumn() {
    return {.key = "event_id",
            .title = Tr::tr("Event"),
            .text = [](const TracedEvent& each) { return each.event.id; },
            .width = 24};
}

Column<TracedEvent> eventTimeColumn() {
    return {.key = "created",
            .title = Tr::tr("Made"),
            .time = [](const TracedEvent& each) { return each.event.created; },
            .width = 15};
}

Column<TracedEvent> eventReaderColumn() {
    return {.key = "reader", .title = Tr::tr("Reader"), .text = personText, .width = 24};
}

Column<TracedEvent> eventAccessColumn() {
    return {.key = "access",
            .title = Tr::tr("Access now"),
            .text = [](const TracedEvent& each) { return labelOf(each.access); },
            .number = accessRank,
            .tone = [](const TracedEvent& each) { return accessTone(each.access); },
            .value = [](const TracedEvent& each) { return codeOf(each.access); },
            .width = 12};
}

QList<Column<ParkedGroup>> parkedGroupColumns() {
    using Group = ParkedGroup;
    Column<Group> lockedOut = groupCountColumn("locked_out", Tr::tr("Locked out"),
                                               [](const Group& group) { return group.readers.lockedOut; });
    lockedOut.tone = [](const Group& group) { return group.readers.lockedOut > 0 ? Tone::Problem : Tone::Neutral; };
    return {lockedOut,
            groupCountColumn("count", Tr::tr("Rows"), [](const Group& group) { return group.count; }),
            {.key = "outcome",
             .title = Tr::tr("Outcome"),
             .text = [](const Group& group) { return group.harmless ? Tr::tr("Harmless") : labelOf(group.outcome); },
             .value = [](const Group& group) { return codeOf(group.outcome); },
             .width = 10},
            {.key = "signature", .title = Tr::tr("Cause"), .text = &Group::signature, .width = 38},
            {.key = "next_step",
             .title = Tr::tr("Next step"),
             .text = [](const Group& group) { return labelOf(group.nextStep); },
             .value = [](const Group& group) { return codeOf(group.nextStep); },
             .width = 23},
            {.key = "first_seen", .title = Tr::tr("First seen"), .time = &Group::firstSeen, .width = 15},
            {.key = "last_seen", .title = Tr::tr("Last seen"), .time = &Group::lastSeen, .width = 15},
            groupListColumn("types", Tr::tr("Event types"), &Group::types, 24),
            groupListColumn("api_versions", Tr::tr("API versions"), &Group::apiVersions, 10)};
}

QList<Column<TracedEvent>> webhookRowColumns() {
    return {{.key = "received_at",
             .title = Tr::tr("Arrived"),
             .time = [](const TracedEvent& row) { return row.receipt->receivedAt; },
             .width = 15},
            eventReaderColumn(),
            eventAccessColumn(),
            {.key = "state", .title = Tr::tr("State"), .text = rowStateText, .tone = rowStateTone, .width = 16},
            eventTypeColumn(),
            {.key = "reason",
             .title = Tr::tr("Error or reason"),
             .text = [](const TracedEvent& row) { return row.receipt->reason; },
             .width = 40},
            eventIdColumn()};
}

QList<Column<ResolveItem>> resolveColumns() {
    return {{.key = "result",
             .title = Tr::tr("Result"),
             .text = [](const ResolveItem& item) { return labelOf(item.result); },
             .value = [](const ResolveItem& item) { return codeOf(item.result); },
             .width = 14},
            ofTraced<ResolveItem>(eventReaderColumn()),
            ofTraced<ResolveItem>(eventAccessColumn()),
            ofTraced<ResolveItem>(eventTypeColumn()),
            ofTraced<ResolveItem>(eventIdColumn())};
}

void RowExport::add(const TracedEvent& row) {
    constexpr qsizetype batch = 1000;
    m_waiting.append(row);
    if (m_waiting.size() == batch) {
        flush();
    }
}

void RowExport::flush() {
    m_file->append(tableOf(webhookRowColumns(), std::exchange(m_waiting, {})));
}

} // namespace readerdesk::items
