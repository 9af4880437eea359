#include "models/wording/pipeline/audit_text.h"

#include "models/core/text.h"
#include "models/wording/phrases.h"
#include "models/wording/pipeline/sight_text.h"
#include "models/wording/times.h"

#include <QLocale>

namespace readerdesk {
namespace {

QString missedShareText(qint64 part, qint64 whole) {
    const double percent = 100 * static_cast<double>(part) / static_cast<double>(std::max<qint64>(whole, 1));
    return QLocale::c().toString(percent, 'g', percent < 10 ? 2 : 3) + '%';
}

QString auditRangesText(const QList<TimeRange>& ranges, Zone zone) {
    QStringList texts;
    for (const TimeRange& range : ranges) {
        texts.append(rangeText(range, zone));
    }
    return texts.join("; ");
}

} // namespace

QString auditHeadline(const Audit& audit) {
    const qint64 missing = countUnresolved(audit.missing);
    const qint64 idle = countUnresolved(audit.noEffect);
    const QString idleText = Tr::tr("%Ln others had no effect", nullptr, idle);
    if (missing > 0) {
        // Without a log, an event that the site failed on looks like one that never came.
        const QString text = hasFullLog(audit.site) ? Tr::tr("%Ln events never reached the site", nullptr, missing)
                                                    : Tr::tr("%Ln events were not delivered", nullptr, missing);
        return idle > 0 ? Tr::tr("%1, and %2").arg(text, idleText) : text;
    }
    if (idle > 0) {
        return Tr::tr("%Ln events arrived and had no effect", nullptr, idle);
    }
    if (const qint64 unheard = countUnresolved(audit.notEmitted); unheard > 0) {
        return Tr::tr("%Ln events' changes never reached the outbox", nullptr, unheard);
    }
    if (!audit.unread.isEmpty()) {
        return Tr::tr("Part of this range could not be audited");
    }
    if (!audit.missing.isEmpty() || !audit.noEffect.isEmpty() || !audit.notEmitted.isEmpty()) {
        const qint64 lockedOut = countReaders(audit.missing + audit.noEffect).lockedOut;
        return lockedOut == 0
                   ? Tr::tr("Every finding has been resolved")
                   : Tr::tr("Every finding has been resolved, but %Ln readers are locked out", nullptr, lockedOut);
    }
    if (!audit.late.isEmpty()) {
        return Tr::tr("No event is missing, and %Ln arrived late", nullptr, audit.late.size());
    }
    return audit.providerTotal == 0 ? Tr::tr("Stripe made no events in this range") : noMissText(audit);
}

QString noMissText(const Audit& audit) {
    return hasFullLog(audit.site) ? Tr::tr("No event is missing") : Tr::tr("No event is known to be missing");
}

QString missesTitle(const Audit& audit) {
    return hasFullLog(audit.site) ? Tr::tr("Never arrived") : Tr::tr("Not delivered");
}

QString auditTotalsText(const Audit& audit) {
    return Tr::tr("Stripe made %1: %2, %3 missing, %4 not subscribed, %5 in flight.")
        .arg(Tr::tr("%Ln events", nullptr, audit.providerTotal),
             arrivalCountsText(audit.recorded, audit.unlogged, audit.site), numberText(audit.missing.size()),
             numberText(audit.notSubscribed), numberText(audit.inFlight));
}

QString auditSightText(const Audit& audit) {
    QString unseen;
    if (!audit.seesNoEffect()) {
        unseen = Tr::tr("Which events came late or had no effect cannot be seen.");
    } else if (!audit.seesLate()) {
        unseen = Tr::tr("Which events came late cannot be seen.");
    } else if (!audit.seesNotEmitted()) {
        return audit.site.unreadable.contains("outbox")
                   ? Tr::tr("This login may not read the site's outbox, so a handled event is taken to have had its "
                            "effect, and what a repair kept from the outbox cannot be seen.")
                   : Tr::tr("The site keeps no record of what it tells other systems, so a handled event is taken to "
                            "have had its effect.");
    }
    return joinedSentences({noFullLogText(audit.site), missingRuleText(audit.site), unseen,
                            audit.seesNoEffect() ? QString() : whereFailuresShowText(audit.site)});
}

QString unreadText(const Audit& audit, Zone zone) {
    if (audit.unread.isEmpty()) {
        return {};
    }
    return Tr::tr("Not audited: %1. Stripe lists events for 30 days, and our index does not cover that time.")
        .arg(auditRangesText(audit.unread, zone));
}

QStringList auditWarnings(const Audit& audit, const std::optional<Failure>& indexFailure, Zone zone) {
    QStringList warnings;
    if (audit.ledgerHidden) {
        warnings.append(
            audit.seesNotEmitted()
                ? Tr::tr("This login cannot read our ledger, so it cannot tell what was resolved, what was "
                         "repaired, or what a repair kept from the outbox.")
                : Tr::tr("This login cannot read our ledger, so it cannot tell what was resolved or repaired."));
    }
    if (!audit.unverified.isEmpty()) {
        warnings.append(Tr::tr("Not verified: %1. Stripe no longer lists that time, and our index of it dates from "
                               "when the support role could write it too.")
                            .arg(auditRangesText(audit.unverified, zone)));
    }
    if (audit.notEmittedCut) {
        warnings.append(Tr::tr("Earlier repairs may have kept more lost events from the outbox than are listed. An "
                               "audit of the last 30 days finds them all."));
    }
    if (indexFailure) {
        warnings.append(Tr::tr("The index of events was not brought up to date: %1").arg(indexFailure->message));
    }
    return warnings;
}

QString notEmittedText() {
    return Tr::tr(
        "A repair made these changes, so the site emitted nothing for them. Tell whatever follows the outbox, "
        "then resolve them.");
}

QString auditCaveatText() {
    return Tr::tr("Once in a while Stripe makes no event for a change, so only reconciliation proves access right.");
}

QString clusterText(const MissCluster& cluster, Zone zone) {
    return Tr::tr(
               "A cluster: %1 missed, %2, which is %3 of that time's events. Was there a deploy, or a rotated secret?")
        .arg(Tr::tr("%Ln events", nullptr, cluster.misses), rangeText(cluster.range(), zone),
             missedShareText(cluster.misses, cluster.events));
}

QString trickleText(const MissShape& shape) {
    return (shape.clusters.isEmpty() ? Tr::tr("A trickle: %1, %2 of events. Is an error being swallowed?")
                                     : Tr::tr("A trickle: %1, %2 of the other events. Is an error being swallowed?"))
        .arg(Tr::tr("%Ln scattered misses", nullptr, shape.trickle), missedShareText(shape.trickle, shape.calmEvents));
}

QString shapeRuleText() {
    return Tr::tr("A cluster is 5 or more misses with no gap over 15 minutes, and on a busy account a share of events "
                  "well above the usual. Any other miss is trickle.");
}

QString remedyText(const Remedy& remedy) {
    if (remedy.harms) {
        return Tr::tr("A resend could do harm: reconcile");
    }
    return remedy.notSent ? Tr::tr("Not sent: mend the endpoint, then resend") : labelOf(remedy.kind);
}

} // namespace readerdesk
