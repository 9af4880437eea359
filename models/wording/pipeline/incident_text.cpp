#include "models/wording/pipeline/incident_text.h"

#include "models/core/text.h"
#include "models/wording/times.h"

namespace readerdesk {
namespace {

QString incidentEventsText(const Incident& incident) {
    QStringList parts;
    if (incident.late > 0) {
        parts.append(Tr::tr("%Ln events arrived late", nullptr, incident.late));
    }
    if (incident.missing > 0 || incident.late == 0) {
        parts.append(incident.logged ? Tr::tr("%Ln events never arrived", nullptr, incident.missing)
                                     : Tr::tr("%Ln events were not delivered", nullptr, incident.missing));
    }
    return parts.join(", ");
}

} // namespace

QString incidentStateText(const Incident& incident) {
    if (incident.stillOut > 0) {
        return Tr::tr("%Ln readers are still locked out", nullptr, incident.stillOut);
    }
    return incident.isMended() ? Tr::tr("Mended")
                               : Tr::tr("%Ln events are still to resend or resolve", nullptr, incident.outstanding);
}

QString incidentText(const Incident& incident, Zone zone) {
    QStringList sentences = {
        Tr::tr("An incident, %1: %2.").arg(rangeText(incident.range, zone), incidentEventsText(incident))};
    if (incident.lockedOut > 0) {
        sentences.append(Tr::tr("It locked out %Ln readers.", nullptr, incident.lockedOut));
    } else if (incident.notKnown == 0) {
        sentences.append(Tr::tr("No lockout by it was seen."));
    }
    if (incident.notKnown > 0) {
        sentences.append(
            Tr::tr("For %Ln readers the records do not show whether it cost access.", nullptr, incident.notKnown));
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
        return Tr::tr("%Ln incidents, all mended", nullptr, incidents.size());
    }
    if (open == incidents.size()) {
        return Tr::tr("%Ln incidents, none of them mended", nullptr, open);
    }
    return Tr::tr("%1, of which %2")
        .arg(Tr::tr("%Ln incidents", nullptr, incidents.size()), Tr::tr("%Ln are not mended", nullptr, open));
}

QString auditedTimesText(const QList<TimeRange>& audited, Zone zone) {
    if (audited.isEmpty()) {
        return Tr::tr("An engineer's audit remembers the incidents that it sees, and none has run yet.");
    }
    const QString whole = rangeText({audited.first().from, audited.last().until}, zone);
    return audited.size() == 1 ? Tr::tr("Engineers' audits have covered %1.").arg(whole)
                               : Tr::tr("Engineers' audits have covered %1, with %2.")
                                     .arg(whole, Tr::tr("%Ln gaps", nullptr, audited.size() - 1));
}

} // namespace readerdesk
