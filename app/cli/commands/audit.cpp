#include "models/workflows/pipeline/audit.h"

#include "app/cli/tables.h"
#include "models/items/audit_tables.h"
#include "models/wording/phrases.h"
#include "models/wording/pipeline/audit_text.h"
#include "models/wording/pipeline/traced_event_text.h"
#include "models/wording/times.h"

namespace readerdesk::cli {
namespace {

constexpr int auditRowsShown = 30;

MaybeInstant auditBound(const Arguments& arguments, const QString& option) {
    if (!arguments.has(option)) {
        return std::nullopt;
    }
    const QString text = arguments.text(option).trimmed().toUpper().remove(" UTC");
    const MaybeInstant instant = parseInstant(text.size() == 10 ? text + "T00:00:00Z" : text);
    if (!instant) {
        throw wrongUsage(Tr::tr("--%1 takes a time such as 2026-03-08 or 2026-03-08T02:30:00Z.").arg(option));
    }
    return instant;
}

workflows::AuditRequest auditRequestIn(const Arguments& arguments) {
    if (arguments.has("hours") && arguments.has("from")) {
        throw wrongUsage(Tr::tr("Give --hours or --from, not both."));
    }
    return {.length = std::chrono::hours(arguments.number("hours", 24, 1, workflows::longestAudit / 1h)),
            .from = auditBound(arguments, "from"),
            .until = auditBound(arguments, "until"),
            .reread = arguments.has("reread")};
}

QJsonObject timeRangeJson(const TimeRange& range) {
    return {{"from", isoText(range.from)}, {"until", isoText(range.until)}};
}

void addFindingsJson(QJsonObject& json, const QString& name, const QList<items::AuditFinding>& findings,
                     const QList<TracedEvent>& events) {
    QJsonArray list;
    for (const auto& [traced, remedy] : findings) {
        QJsonObject entry = tracedEventJson(traced);
        if (!traced.receipt) {
            entry["remedy"] = codeOf(remedy.kind);
            entry["retries_until"] = isoJson(remedy.retriesUntil);
            entry["resend_until"] = isoJson(remedy.resendUntil);
        }
        list.append(entry);
    }
    const QMap<QString, qint64> types = countByType(events);
    const QMap<Instant, qint64> hours = countByHour(events);
    QJsonObject byType;
    QJsonObject byHour;
    for (const auto& [type, count] : types.asKeyValueRange()) {
        byType[type] = count;
    }
    for (const auto& [hour, count] : hours.asKeyValueRange()) {
        byHour[isoText(hour)] = count;
    }
    json[name] = list;
    json[name + "_by_type"] = byType;
    json[name + "_by_hour"] = byHour;
}

QJsonObject auditTotalsJson(const workflows::AuditReport& report) {
    const Audit& audit = report.audit;
    QJsonArray clusters;
    for (const MissCluster& cluster : audit.shape.clusters) {
        clusters.append(QJsonObject{{"first", isoText(cluster.first)},
                                    {"last", isoText(cluster.last)},
                                    {"misses", cluster.misses},
                                    {"events", cluster.events}});
    }
    QJsonArray unread;
    std::ranges::transform(audit.unread, std::back_inserter(unread), timeRangeJson);
    return {{"summary", auditHeadline(audit) + ". " + auditTotalsText(audit)},
            {"range", timeRangeJson(audit.range)},
            {"complete", audit.unread.isEmpty()},
            {"unread", unread},
            {"provider_total", audit.providerTotal},
            {"recorded", audit.recorded},
            {"not_subscribed", audit.notSubscribed},
            {"in_flight", audit.inFlight},
            {"shape", codeOf(audit.shape.kind())},
            {"shape_rule", shapeRuleText()},
            {"clusters", clusters},
            {"stripe_requests", report.requests},
            {"from_index", report.fromIndex},
            {"warnings", report.indexWarning.isEmpty() ? QJsonArray() : QJsonArray{report.indexWarning}}};
}

QString findingsText(const QString& title, const QList<TracedEvent>& events, const QString& table) {
    const QMap<QString, qint64> counts = countByType(events);
    QStringList types;
    for (const auto& [type, count] : counts.asKeyValueRange()) {
        types.append(numberText(count) + ' ' + type);
    }
    return events.isEmpty()
               ? QString()
               : Tr::tr("%1: %2. %3\n%4").arg(title, types.join(", "), lockedOutText(countReaders(events)), table);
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
    const QList<items::AuditFinding> missing = items::findingsOf(audit.missing, audit.endpoint, audit.now);
    const QList<items::AuditFinding> idle = items::findingsOf(audit.noEffect, audit.endpoint, audit.now);
    const items::Table missingTable = items::tableOf(items::missColumns(), missing);
    const items::Table idleTable = items::tableOf(items::noEffectColumns(), idle);
    exportIfAsked(arguments, "export", missingTable);
    exportIfAsked(arguments, "export-no-effect", idleTable);

    QJsonObject json = auditTotalsJson(report);
    addFindingsJson(json, "missing", missing, audit.missing);
    addFindingsJson(json, "no_effect", idle, audit.noEffect);
    QStringList paragraphs = {
        Tr::tr("%1.\n%2. %3").arg(auditHeadline(audit), rangeText(audit.range, Zone::Local), auditTotalsText(audit)),
        unreadText(audit, Zone::Local),
        missShapeText(audit.shape),
        findingsText(Tr::tr("Never arrived"), audit.missing,
                     tableText(missingTable, {"created", "event_id", "type", "reader", "access", "what_can_be_done"},
                               auditRowsShown)),
        findingsText(
            Tr::tr("Arrived without effect"), audit.noEffect,
            tableText(idleTable, {"received_at", "event_id", "type", "reader", "access", "state"}, auditRowsShown)),
        report.indexWarning};
    paragraphs.removeAll(QString());
    return {json, paragraphs.join("\n\n"), audit.needsAttention() ? needsAttention : 0};
}

} // namespace

Command auditCommand() {
    return {.name = "audit",
            .summary = Tr::tr("Find Stripe's events that never arrived or had no effect"),
            .options = {{"hours", Tr::tr("Audit the last N hours (24)"), "N"},
                        {"from", Tr::tr("Audit from TIME on, in UTC unless it has an offset"), "TIME"},
                        {"until", Tr::tr("Audit up to TIME, and not up to now"), "TIME"},
                        {"reread", Tr::tr("Ask Stripe even for the times that our index covers")},
                        exportOption("export", Tr::tr("the misses")),
                        exportOption("export-no-effect", Tr::tr("the rows without effect"))},
            .run = auditGaps};
}

} // namespace readerdesk::cli
