#include "app/cli/incident_output.h"

#include "app/cli/tables.h"
#include "models/items/audit_tables.h"
#include "models/items/table_export.h"
#include "models/wording/pipeline/incident_text.h"

namespace readerdesk::cli {
namespace {

constexpr int lockoutsShown = 10;

items::Table lockoutTable(const Incident& incident) {
    return items::tableOf(items::lockoutColumns(), items::lockoutsIn({incident}));
}

} // namespace

MaybeInstant timeBound(const Arguments& arguments, const QString& option) {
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

QJsonArray rangesJson(const QList<TimeRange>& ranges) {
    QJsonArray json;
    for (const TimeRange& range : ranges) {
        json.append(QJsonObject{{"from", isoText(range.from)}, {"until", isoText(range.until)}});
    }
    return json;
}

QJsonArray incidentsJson(const QList<Incident>& incidents) {
    QJsonArray json;
    for (const Incident& incident : incidents) {
        json.append(QJsonObject{{"from", isoText(incident.range.from)},
                                {"until", isoText(incident.range.until)},
                                {"late", incident.late},
                                {"missing", incident.missing},
                                {"outstanding", incident.outstanding},
                                {"locked_out", incident.lockedOut},
                                {"still_locked_out", incident.stillOut},
                                {"not_known", incident.notKnown},
                                {"mended", incident.isMended()},
                                {"lockouts", items::toJson(lockoutTable(incident))}});
    }
    return json;
}

QStringList incidentParagraphs(const QList<Incident>& incidents) {
    QStringList paragraphs;
    for (const Incident& incident : incidents) {
        paragraphs.append(incidentText(incident, Zone::Local));
        if (!incident.lockouts.isEmpty()) {
            paragraphs.last() +=
                '\n' + tableText(lockoutTable(incident),
                                 {"email", "locked_out_from", "locked_out_until", "minutes", "state"}, lockoutsShown);
        }
    }
    return paragraphs;
}

} // namespace readerdesk::cli
