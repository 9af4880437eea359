#include "models/items/audit_tables.h"

#include "models/items/pipeline_tables.h"
#include "models/wording/phrases.h"
#include "models/wording/pipeline/audit_text.h"
#include "models/wording/pipeline/incident_text.h"
#include "models/wording/pipeline/traced_event_text.h"
#include "models/wording/times.h"

namespace readerdesk::items {
namespace {

/// In words for people, and in whole minutes for a spreadsheet.
template <typename T>
Column<T> minutesColumn(const QString& key, const QString& title,
                        const std::function<std::optional<Duration>(const T&)>& length) {
    return {.key = key,
            .title = title,
            .text = [length](const T& row) { return length(row) ? durationText(*length(row)) : QString(); },
            .number = [length](const T& row) { return length(row).value_or(Duration()) / 1s; },
            .value =
                [length](const T& row) { return length(row) ? QJsonValue(qint64(*length(row) / 1min)) : QJsonValue(); },
            .width = 10};
}

Column<Incident> incidentCountColumn(const QString& key, const QString& title, qint64 Incident::* count) {
    return {.key = key,
            .title = title,
            .text = [count](const Incident& incident) { return numberText(incident.*count); },
            .number = count,
            .value = [count](const Incident& incident) { return incident.*count; },
            .width = 6};
}

Tone lockoutTone(const IncidentLockout& each) {
    if (each.lockout.end == Lockout::End::StillOut) {
        return Tone::Problem;
    }
    const bool letIn =
        each.lockout.end != Lockout::End::NotKnown && each.lockout.end != Lockout::End::SubscriptionEnded;
    return letIn ? Tone::Good : Tone::Neutral;
}

} // namespace

QList<AuditFinding> findingsOf(const QList<TracedEvent>& events, const Audit& audit) {
    QList<AuditFinding> findings;
    findings.reserve(events.size());
    for (const TracedEvent& traced : events) {
        const auto repair = audit.repairs.constFind(traced.event.id);
        findings.append({traced, remedyFor(traced, audit.endpoints.ours, audit.now),
                         repair == audit.repairs.cend() ? nullptr : std::make_shared<const RowWrite>(*repair)});
    }
    return findings;
}

QList<Column<AuditFinding>> noEffectColumns() {
    QList<Column<AuditFinding>> columns;
    std::ranges::transform(webhookRowColumns(), std::back_inserter(columns), ofTraced<AuditFinding>);
    return columns;
}

QList<Column<AuditFinding>> missColumns() {
    return {ofTraced<AuditFinding>(eventTimeColumn()),
            ofTraced<AuditFinding>(eventTypeColumn()),
            ofTraced<AuditFinding>(eventReaderColumn()),
            ofTraced<AuditFinding>(eventAccessColumn()),
            {.key = "what_can_be_done",
             .title = Tr::tr("What can be done"),
             .text =
                 [](const AuditFinding& miss) {
                     const QString sequel = sequelText(miss.traced);
                     return sequel.isEmpty() ? remedyText(miss.remedy) : sequel;
                 },
             .width = 34},
            ofTraced<AuditFinding>(eventIdColumn()),
            {.key = "resend_until", .title = Tr::tr("Can be resent until"), .time = [](const AuditFinding& miss) {
                 return miss.remedy.resendUntil;
             }}};
}

QList<Column<AuditFinding>> lateColumns() {
    const auto delay = [](const AuditFinding& late) {
        return late.traced.receipt->receivedAt - late.traced.event.created;
    };
    return QList{ofTraced<AuditFinding>(eventTimeColumn()),
                 minutesColumn<AuditFinding>("minutes_late", Tr::tr("Late by"), delay)} +
           noEffectColumns();
}

QList<Column<AuditFinding>> notEmittedColumns() {
    using Finding = AuditFinding;
    return {
        {.key = "repaired_at",
         .title = Tr::tr("Repaired"),
         .time = [](const Finding& each) { return each.repair->at; },
         .width = 15},
        ofTraced<AuditFinding>(eventReaderColumn()),
        {.key = "state",
         .title = Tr::tr("State"),
         .text = [](const Finding& each) { return each.traced.resolution ? Tr::tr("Resolved") : Tr::tr("Not heard"); },
         .tone = [](const Finding& each) { return each.traced.resolution ? Tone::Neutral : Tone::Warning; },
         .value = [](const Finding& each) { return each.traced.resolution ? "resolved" : "open"; },
         .width = 12},
        ofTraced<AuditFinding>(eventTypeColumn()),
        {.key = "status",
         .title = Tr::tr("Status written"),
         .text = [](const Finding& each) { return each.repair->after.status; },
         .width = 9},
        {.key = "current_period_end",
         .title = Tr::tr("Period end written"),
         .time = [](const Finding& each) { return each.repair->after.period.end; },
         .width = 15},
        {.key = "subscription",
         .title = Tr::tr("Subscription"),
         .text = [](const Finding& each) { return each.repair->subscriptionId; }},
        ofTraced<AuditFinding>(eventIdColumn()),
        ofTraced<AuditFinding>(eventTimeColumn())};
}

QList<Column<Incident>> incidentColumns() {
    return {{.key = "from",
             .title = Tr::tr("From"),
             .time = [](const Incident& incident) { return incident.range.from; },
             .width = 15},
            {.key = "until",
             .title = Tr::tr("Until"),
             .time = [](const Incident& incident) { return incident.range.until; },
             .width = 15},
            incidentCountColumn("late", Tr::tr("Arrived late"), &Incident::late),
            incidentCountColumn("missing", Tr::tr("Missing"), &Incident::missing),
            incidentCountColumn("locked_out", Tr::tr("Readers locked out"), &Incident::lockedOut),
            {.key = "state",
             .title = Tr::tr("State"),
             .text = incidentStateText,
             .tone = &Incident::tone,
             .value = [](const Incident& incident) { return incident.isMended() ? "mended" : "open"; }}};
}

QList<IncidentLockout> lockoutsIn(const QList<Incident>& incidents) {
    QList<IncidentLockout> rows;
    for (const Incident& incident : incidents) {
        for (const Lockout& lockout : incident.lockouts) {
            rows.append({incident.range.from, lockout});
        }
    }
    return rows;
}

QList<Column<IncidentLockout>> lockoutColumns() {
    using Row = IncidentLockout;
    const auto length = [](const Row& row) {
        return row.lockout.from && row.lockout.until ? std::optional(*row.lockout.until - *row.lockout.from)
                                                     : std::nullopt;
    };
    const auto text = [](const QString& key, const QString& title, QString Lockout::* field) {
        return Column<Row>{.key = key, .title = title, .text = [field](const Row& row) { return row.lockout.*field; }};
    };
    return {
        {.key = "email",
         .title = Tr::tr("Reader"),
         .text = [](const Row& row) { return row.lockout.email.isEmpty() ? row.lockout.person() : row.lockout.email; },
         .value = [](const Row& row) { return row.lockout.email; },
         .width = 26},
        {.key = "locked_out_from",
         .title = Tr::tr("Locked out from"),
         .time = [](const Row& row) { return row.lockout.from; },
         .width = 15},
        {.key = "locked_out_until",
         .title = Tr::tr("Until"),
         .time = [](const Row& row) { return row.lockout.until; },
         .width = 15},
        minutesColumn<Row>("minutes", Tr::tr("For"), length),
        {.key = "state",
         .title = Tr::tr("State"),
         .text = [](const Row& row) { return labelOf(row.lockout.end); },
         .tone = lockoutTone,
         .value = [](const Row& row) { return codeOf(row.lockout.end); },
         .width = 26},
        {.key = "incident", .title = Tr::tr("Incident"), .time = &Row::incident, .width = 15},
        {.key = "reader_id",
         .title = Tr::tr("Reader's id"),
         .text = [](const Row& row) { return row.lockout.readerId.text(); }},
        text("customer", Tr::tr("Stripe customer"), &Lockout::customerId),
        text("subscription", Tr::tr("Subscription"), &Lockout::subscriptionId),
        text("event_id", Tr::tr("Event"), &Lockout::eventId)};
}

} // namespace readerdesk::items
