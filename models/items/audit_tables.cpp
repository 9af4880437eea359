#include "models/items/audit_tables.h"

#include "models/items/pipeline_tables.h"
#include "models/wording/pipeline/audit_text.h"
#include "models/wording/pipeline/traced_event_text.h"

namespace readerdesk::items {
namespace {

Column<AuditFinding> ofFinding(const Column<TracedEvent>& column) {
    const auto through = []<typename R>(const std::function<R(const TracedEvent&)>& read) {
        return read ? [read](const AuditFinding& each) { return read(each.traced); }
                    : std::function<R(const AuditFinding&)>();
    };
    return {column.key,           column.title,         through(column.text),  through(column.number),
            through(column.time), through(column.tone), through(column.value), column.width};
}

} // namespace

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

} // namespace readerdesk::items
