#include "models/wording/pipeline/audit_text.h"

#include "models/core/text.h"
#include "models/wording/phrases.h"
#include "models/wording/times.h"

#include <QLocale>

namespace readerdesk {
namespace {

QString missedShareText(qint64 part, qint64 whole) {
    const double percent = 100 * static_cast<double>(part) / static_cast<double>(std::max<qint64>(whole, 1));
    return QLocale::c().toString(percent, 'g', percent < 10 ? 2 : 3) + '%';
}

} // namespace

QString auditHeadline(const Audit& audit) {
    const qint64 missing = countUnresolved(audit.missing);
    const qint64 idle = countUnresolved(audit.noEffect);
    const QString idleText = counted(idle, Tr::tr("%1 other had no effect"), Tr::tr("%1 others had no effect"));
    if (missing > 0) {
        const QString text =
            counted(missing, Tr::tr("%1 event never reached billing"), Tr::tr("%1 events never reached billing"));
        return idle > 0 ? Tr::tr("%1, and %2").arg(text, idleText) : text;
    }
    if (idle > 0) {
        return counted(idle, Tr::tr("%1 event arrived and had no effect"),
                       Tr::tr("%1 events arrived and had no effect"));
    }
    if (!audit.unread.isEmpty()) {
        return Tr::tr("Part of this range could not be audited");
    }
    if (!audit.missing.isEmpty() || !audit.noEffect.isEmpty()) {
        return Tr::tr("Every finding has been resolved");
    }
    return audit.providerTotal == 0 ? Tr::tr("Stripe made no events in this range") : Tr::tr("No event is missing");
}

QString auditTotalsText(const Audit& audit) {
    return Tr::tr("Stripe made %1: %2 recorded, %3 missing, %4 not subscribed, %5 in flight.")
        .arg(counted(audit.providerTotal, Tr::tr("%1 event"), Tr::tr("%1 events")), numberText(audit.recorded),
             numberText(audit.missing.size()), numberText(audit.notSubscribed), numberText(audit.inFlight));
}

QString unreadText(const Audit& audit, Zone zone) {
    QStringList ranges;
    for (const TimeRange& range : audit.unread) {
        ranges.append(rangeText(range, zone));
    }
    return ranges.isEmpty() ? QString()
                            : Tr::tr("Not audited: %1. Stripe lists events for 30 days, and our index does not cover "
                                     "that time.")
                                  .arg(ranges.join("; "));
}

QString auditCaveatText() {
    return Tr::tr("Once in a while Stripe makes no event for a change, so only reconciliation proves access right.");
}

QString clusterText(const MissCluster& cluster, Zone zone) {
    return Tr::tr(
               "A cluster: %1 missed, %2, which is %3 of that time's events. Was there a deploy, or a rotated secret?")
        .arg(counted(cluster.misses, Tr::tr("%1 event"), Tr::tr("%1 events")), rangeText(cluster.range(), zone),
             missedShareText(cluster.misses, cluster.events));
}

QString trickleText(const MissShape& shape) {
    return (shape.clusters.isEmpty() ? Tr::tr("A trickle: %1, %2 of events. Is an error being swallowed?")
                                     : Tr::tr("A trickle: %1, %2 of the other events. Is an error being swallowed?"))
        .arg(counted(shape.trickle, Tr::tr("%1 scattered miss"), Tr::tr("%1 scattered misses")),
             missedShareText(shape.trickle, shape.calmEvents));
}

QString shapeRuleText() {
    return Tr::tr("A cluster is 5 or more misses with no gap over 15 minutes, and on a busy account a share of events "
                  "well above the usual. Any other miss is trickle.");
}

QString remedyText(const Remedy& remedy) {
    return remedy.notSent ? Tr::tr("Not sent: mend the endpoint, then resend") : labelOf(remedy.kind);
}

} // namespace readerdesk
