#include "models/items/pipeline_tables.h"

#include "models/wording/phrases.h"
#include "models/wording/pipeline/audit_text.h"

#include <QJsonArray>

namespace readerdesk::items {
namespace {

using EventColumn = Column<TracedEvent>;

EventColumn eventTypeColumn() {
    return {.key = "type",
            .title = Tr::tr("Type"),
            .text = [](const TracedEvent& each) { return each.event.type; },
            .width = 24};
}

EventColumn eventIdColumn() {
    return {.key = "event_id",
            .title = Tr::tr("Event"),
            .text = [](const TracedEvent& each) { return each.event.id; },
            .width = 24};
}

EventColumn eventTimeColumn() {
    return {.key = "created",
            .title = Tr::tr("Made"),
            .time = [](const TracedEvent& each) { return each.event.created; },
            .width = 15};
}

EventColumn eventReaderColumn() {
    const auto name = [](const TracedEvent& each) {
        if (each.readerId.isEmpty()) {
            return each.event.clues.customerId;
        }
        return each.readerEmail.isEmpty() ? each.readerId.text() : each.readerEmail;
    };
    return {.key = "reader", .title = Tr::tr("Reader"), .text = name, .width = 24};
}

EventColumn eventAccessColumn() {
    return {.key = "access",
            .title = Tr::tr("Access now"),
            .text = [](const TracedEvent& each) { return accessText(each.access); },
            .number = [](const TracedEvent& each) { return -static_cast<qint64>(each.access); },
            .tone = [](const TracedEvent& each) { return accessTone(each.access); },
            .value = [](const TracedEvent& each) { return codeOf(each.access); },
            .width = 12};
}

Column<AuditFinding> ofFinding(const EventColumn& column) {
    const auto through = []<typename R>(const std::function<R(const TracedEvent&)>& read) {
        return read ? [read](const AuditFinding& each) { return read(each.traced); }
                    : std::function<R(const AuditFinding&)>();
    };
    return {column.key,           column.title,         through(column.text),  through(column.number),
            through(column.time), through(column.tone), through(column.value), column.width};
}

QString rowStateText(const TracedEvent& row) {
    const Outcome outcome = row.receipt->outcome;
    if (outcome == Outcome::Handled && row.receipt->hasOutboxRow) {
        return labelOf(outcome);
    }
    const QString word = outcome == Outcome::Handled ? Tr::tr("Handled, no effect") : labelOf(outcome);
    const QString sequel = sequelText(row);
    return sequel.isEmpty() ? word : Tr::tr("%1 (%2)").arg(sequel, word.toLower());
}

Tone rowStateTone(const TracedEvent& row) {
    const Outcome outcome = row.receipt->outcome;
    if (outcome == Outcome::Handled && row.receipt->hasOutboxRow) {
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

QList<Column<ParkedGroup>> parkedGroupColumns() {
    using Group = ParkedGroup;
    Column<Group> lockedOut = groupCountColumn("locked_out", Tr::tr("Locked out"),
                                               [](const Group& group) { return group.readers.lockedOut; });
    lockedOut.tone = [](const Group& group) { return group.readers.lockedOut > 0 ? Tone::Problem : Tone::Neutral; };
    return {lockedOut,
            groupCountColumn("count", Tr::tr("Rows"), [](const Group& group) { return group.rows.size(); }),
            {.key = "outcome",
             .title = Tr::tr("Outcome"),
             .text = [](const Group& group) { return group.harmless ? Tr::tr("Harmless") : labelOf(group.outcome); },
             .value = [](const Group& group) { return codeOf(group.outcome); },
             .width = 10},
            {.key = "signature", .title = Tr::tr("Cause"), .text = &Group::signature, .width = 41},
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

QList<AuditFinding> findingsOf(const QList<TracedEvent>& events, const Endpoint& endpoint, Instant now) {
    QList<AuditFinding> findings;
    findings.reserve(events.size());
    for (const TracedEvent& traced : events) {
        findings.append({traced, remedyFor(traced.event, endpoint, now)});
    }
    return findings;
}

QList<Column<AuditFinding>> noEffectColumns() {
    QList<Column<AuditFinding>> columns;
    std::ranges::transform(webhookRowColumns(), std::back_inserter(columns), ofFinding);
    return columns;
}

QList<Column<AuditFinding>> missColumns() {
    return {ofFinding(eventTimeColumn()),
            ofFinding(eventTypeColumn()),
            ofFinding(eventReaderColumn()),
            ofFinding(eventAccessColumn()),
            {.key = "what_can_be_done",
             .title = Tr::tr("What can be done"),
             .text =
                 [](const AuditFinding& miss) {
                     const QString sequel = sequelText(miss.traced);
                     return sequel.isEmpty() ? remedyText(miss.remedy) : sequel;
                 },
             .width = 34},
            ofFinding(eventIdColumn()),
            {.key = "resend_until", .title = Tr::tr("Can be resent until"), .time = [](const AuditFinding& miss) {
                 return miss.remedy.resendUntil;
             }}};
}

QList<Column<HealthCheck>> healthCheckColumns() {
    return {{.key = "result",
             .title = Tr::tr("Result"),
             .text = [](const HealthCheck& check) { return labelOf(check.tone); },
             .tone = &HealthCheck::tone,
             .value = [](const HealthCheck& check) { return codeOf(check.tone); },
             .width = 12},
            {.key = "name",
             .title = Tr::tr("Check"),
             .text = &HealthCheck::title,
             .value = [](const HealthCheck& check) { return check.name; },
             .width = 15},
            {.key = "detail", .title = Tr::tr("What was seen"), .text = &HealthCheck::text}};
}

} // namespace readerdesk::items
