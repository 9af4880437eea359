#include "models/wording/pipeline/incident_text.h"

#include "models/core/text.h"
#include "models/wording/times.h"

namespace readerdesk {
namespace {

QString incidentEventsText(const Incident& incident) {
    QStringList parts;
    if (incident.late > 0) {
        parts.append(counted(incident.late, Tr::tr("%1 event arrived late"), Tr::tr("%1 events arrived late")));
    }
    if (incident.missing > 0 || incident.late == 0) {
        parts.append(counted(incident.missing, Tr::tr("%1 event never arrived"), Tr::tr("%1 events never arrived")));
    }
    return parts.join(", ");
}

} // namespace

QString incidentStateText(const Incident& incident) {
    if (incident.stillOut > 0) {
        return counted(incident.stillOut, Tr::tr("%1 reader is still locked out"),
                       Tr::tr("%1 readers are still locked out"));
    }
    return incident.isMended() ? Tr::tr("Mended")
                               : counted(incident.outstanding, Tr::tr("%1 event is still to resend or resolve"),
                                         Tr::tr("%1 events are still to resend or resolve"));
}

QString incidentText(const Incident& incident, Zone zone) {
    QStringList sentences = {
        Tr::tr("An incident, %1: %2.").arg(rangeText(incident.range, zone), incidentEventsText(incident))};
    if (incident.lockedOut > 0) {
        sentences.append(
            counted(incident.lockedOut, Tr::tr("It locked out %1 reader."), Tr::tr("It locked out %1 readers.")));
    } else if (incident.notKnown == 0) {
        sentences.append(Tr::tr("No lockout by it was seen."));
    }
    if (incident.notKnown > 0) {
        sentences.append(counted(incident.notKnown,
                                 Tr::tr("For %1 reader the records do not show whether it cost access."),
                                 Tr::tr("For %1 readers the records do not show whether it cost access.")));
    }
    sentences.append(incident.isMended() ? Tr::tr("It is mended.") : Tr::tr("%1.").arg(incidentStateText(incident)));
    return sentences.join(' ');
}

QString incidentsHeadline(const QList<Incident>& incidents) {
    if (incidents.isEmpty()) {
        return Tr::tr("No incident is known");
    }
    const qint64 open = incidents.size() - std::ranges::count_if(incidents, &Incident::isMended);
    if (open == 0) {
        return counted(incidents.size(), Tr::tr("%1 incident, which is mended"), Tr::tr("%1 incidents, all mended"));
    }
    if (open == incidents.size()) {
        return counted(open, Tr::tr("%1 incident, which is not mended"), Tr::tr("%1 incidents, none of them mended"));
    }
    return Tr::tr("%1, of which %2")
        .arg(counted(incidents.size(), Tr::tr("%1 incident"), Tr::tr("%1 incidents")),
             counted(open, Tr::tr("%1 is not mended"), Tr::tr("%1 are not mended")));
}

QString auditedTimesText(const QList<TimeRange>& audited, Zone zone) {
    if (audited.isEmpty()) {
        return Tr::tr("An engineer's audit remembers the incidents that it sees, and none has run yet.");
    }
    const QString whole = rangeText({audited.first().from, audited.last().until}, zone);
    return audited.size() == 1 ? Tr::tr("Engineers' audits have covered %1.").arg(whole)
                               : Tr::tr("Engineers' audits have covered %1, with %2.")
                                     .arg(whole, counted(audited.size() - 1, Tr::tr("%1 gap"), Tr::tr("%1 gaps")));
}

} // namespace readerdesk
