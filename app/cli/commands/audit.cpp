#include "models/workflows/pipeline/audit.h"

#include "app/cli/incident_output.h"
#include "app/cli/tables.h"
#include "models/items/audit_tables.h"
#include "models/wording/phrases.h"
#include "models/wording/pipeline/audit_text.h"
#include "models/wording/pipeline/traced_event_text.h"
#include "models/wording/times.h"

namespace readerdesk::cli {
namespace {

constexpr int auditRowsShown = 30;

/// One of an audit's lists, and how to put it out.
struct AuditList {
    QString name; ///< In JSON
    QString exportOption;
    QString title;
    QList<TracedEvent> events;
    QList<items::Column<items::AuditFinding>> columns;
    QStringList keysShown;
};

QList<AuditList> listsOf(const Audit& audit) {
    return {{"missing",
             "export",
             missesTitle(audit),
             audit.missing,
             items::missColumns(),
             {"created", "event_id", "type", "reader", "access", "what_can_be_done"}},
            {"no_effect",
             "export-no-effect",
             Tr::tr("Arrived without effect"),
             audit.noEffect,
             items::noEffectColumns(),
             {"received_at", "event_id", "type", "reader", "access", "state"}},
            {"not_emitted",
             "export-not-emitted",
             Tr::tr("Not emitted"),
             audit.notEmitted,
             items::notEmittedColumns(),
             {"repaired_at", "event_id", "type", "reader", "status", "state"}},
            {"late",
             "export-late",
             Tr::tr("Arrived late"),
             audit.late,
             items::lateColumns(),
             {"created", "minutes_late", "event_id", "type", "reader", "state"}}};
}

workflows::AuditRequest auditRequestIn(const Arguments& arguments) {
    if (arguments.has("hours") && arguments.has("from")) {
        throw wrongUsage(Tr::tr("Give --hours or --from, not both."));
    }
    return {.length = std::chrono::hours(arguments.number("hours", 24, 1, workflows::longestAudit / 1h)),
            .from = timeBound(arguments, "from"),
            .until = timeBound(arguments, "until"),
            .reread = arguments.has("reread")};
}

QJsonObject findingJson(const items::AuditFinding& finding, const Audit& audit) {
    QJsonObject entry = tracedEventJson(finding.traced);
    if (audit.ledgerHidden) {
        entry["resolved"] = QJsonValue::Null;
    }
    if (!finding.traced.receipt) {
        entry["remedy"] = codeOf(finding.remedy.kind);
        entry["retries_until"] = isoJson(finding.remedy.retriesUntil);
        entry["resend_until"] = isoJson(finding.remedy.resendUntil);
    }
    if (finding.repair) {
        entry["subscription"] = finding.repair->subscriptionId;
        entry["repaired_at"] = isoText(finding.repair->at);
        entry["written"] = finding.repair->after.toJson();
    }
    return entry;
}

void addCountsJson(QJsonObject& json, const AuditList& list) {
    const QMap<QString, qint64> types = countByType(list.events);
    const QMap<Instant, qint64> hours = countByHour(list.events);
    QJsonObject byType;
    QJsonObject byHour;
    for (const auto& [type, count] : types.asKeyValueRange()) {
        byType[type] = count;
    }
    for (const auto& [hour, count] : hours.asKeyValueRange()) {
        byHour[isoText(hour)] = count;
    }
    json[list.name + "_by_type"] = byType;
    json[list.name + "_by_hour"] = byHour;
}

/// The lists that are empty because nothing records what they hold.
QJsonArray unseenListsJson(const Audit& audit) {
    QJsonArray unseen;
    for (const auto& [name, seen] : {std::pair("no_effect", audit.seesNoEffect()),
                                     {"not_emitted", audit.seesNotEmitted()},
                                     {"late", audit.seesLate()}}) {
        if (!seen) {
            unseen.append(name);
        }
    }
    return unseen;
}

QJsonObject auditTotalsJson(const workflows::AuditReport& report, const QStringList& warnings) {
    const Audit& audit = report.audit;
    const QString sight = auditSightText(audit);
    QJsonArray clusters;
    for (const MissCluster& cluster : audit.shape.clusters) {
        clusters.append(QJsonObject{{"first", isoText(cluster.first)},
                                    {"last", isoText(cluster.last)},
                                    {"misses", cluster.misses},
                                    {"events", cluster.events}});
    }
    return {{"summary", auditHeadline(audit) + ". " + auditTotalsText(audit)},
            {"range", rangesJson({audit.range}).first()},
            {"complete", audit.unread.isEmpty()},
            {"unread", rangesJson(audit.unread)},
            {"unverified", rangesJson(audit.unverified)},
            {"provider_total", audit.providerTotal},
            {"recorded", audit.recorded},
            {"not_subscribed", audit.notSubscribed},
            {"in_flight", audit.inFlight},
            {"unlogged", audit.unlogged},
            {"unseen", unseenListsJson(audit)},
            {"note", sight.isEmpty() ? QJsonValue() : sight},
            {"shape", codeOf(audit.shape.kind())},
            {"shape_rule", shapeRuleText()},
            {"clusters", clusters},
            {"incidents", incidentsJson(audit.incidents)},
            {"stripe_requests", report.requests},
            {"from_index", report.fromIndex},
            {"warnings", QJsonArray::fromStringList(warnings)}};
}

QString findingsText(const AuditList& list, const items::Table& table, const Audit& audit) {
    const QMap<QString, qint64> counts = countByType(list.events);
    QStringList types;
    for (const auto& [type, count] : counts.asKeyValueRange()) {
        types.append(numberText(count) + ' ' + type);
    }
    ReaderCounts readers = countReaders(list.events);
    readers.atLeast = !audit.unread.isEmpty();
    const QString meaning = list.name == u"not_emitted" ? notEmittedText() : lockedOutText(readers);
    return Tr::tr("%1: %2. %3\n%4")
        .arg(list.title, types.join(", "), meaning, tableText(table, list.keysShown, auditRowsShown));
}

QString missShapeText(const MissShape& shape) {
    QStringList lines;
    for (const MissCluster& cluster : shape.clusters) {
        lines.append(clusterText(cluster, Zone::Local));
    }
    if (shape.trickle > 0) {
        lines.append(trickleText(shape));
    }
    return lines.isEmpty() ? auditCaveatText() : (lines << shapeRuleText()).join('\n');
}

Answer auditGaps(const Arguments& arguments, workflows::Context& context) {
    const workflows::AuditReport report = workflows::runAudit(context, auditRequestIn(arguments));
    const Audit& audit = report.audit;
    const QStringList warnings = auditWarnings(audit, report.indexFailure, Zone::Local);
    QJsonObject json = auditTotalsJson(report, warnings);
    QStringList paragraphs = {
        Tr::tr("%1.\n%2. %3").arg(auditHeadline(audit), rangeText(audit.range, Zone::Local), auditTotalsText(audit)),
        unreadText(audit, Zone::Local), auditSightText(audit), missShapeText(audit.shape)};
    for (const AuditList& list : listsOf(audit)) {
        const QList<items::AuditFinding> findings = items::findingsOf(list.events, audit);
        const items::Table table = items::tableOf(list.columns, findings);
        exportIfAsked(arguments, list.exportOption, table);
        QJsonArray entries;
        for (const items::AuditFinding& finding : findings) {
            entries.append(findingJson(finding, audit));
        }
        json[list.name] = entries;
        addCountsJson(json, list);
        paragraphs.append(findings.isEmpty() ? QString() : findingsText(list, table, audit));
    }
    if (audit.ledgerHidden && audit.seesNotEmitted()) {
        json["not_emitted"] = QJsonValue::Null;
    }
    exportIfAsked(arguments, "export-lockouts",
                  items::tableOf(items::lockoutColumns(), items::lockoutsIn(audit.incidents)));
    paragraphs << incidentParagraphs(audit.incidents) << warnings;
    paragraphs.removeAll(QString());
    return {json, paragraphs.join("\n\n"), audit.needsAttention() ? needsAttention : 0};
}

} // namespace

Command auditCommand() {
    return {.name = "audit",
            .summary = Tr::tr("Find Stripe's events that came late or never, or had no effect"),
            .options = {{"hours", Tr::tr("Audit the last N hours (24)"), "N"},
                        {"from", Tr::tr("Audit from TIME on, in UTC unless it has an offset"), "TIME"},
                        {"until", Tr::tr("Audit up to TIME, and not up to now"), "TIME"},
                        {"reread", Tr::tr("Ask Stripe even for the times that our index covers")},
                        exportOption("export", Tr::tr("the misses")),
                        exportOption("export-no-effect", Tr::tr("the rows without effect")),
                        exportOption("export-not-emitted", Tr::tr("the repairs that the site did not announce")),
                        exportOption("export-late", Tr::tr("the late arrivals")),
                        exportOption("export-lockouts", Tr::tr("whom the incidents locked out"))},
            .run = auditGaps,
            .saysWhatIsUnreadable = true};
}

} // namespace readerdesk::cli
