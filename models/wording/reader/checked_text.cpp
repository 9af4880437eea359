#include "models/wording/reader/checked_text.h"

#include "models/core/text.h"
#include "models/wording/reader/headline.h"
#include "models/wording/times.h"

namespace readerdesk {

QString checkedText(Instant checkedAt, Duration age, bool withStripe, Zone zone) {
    if (age >= verdictShelfLife) {
        return Tr::tr("Checked %1 ago").arg(durationText(age));
    }
    const QString time = toDateTime(checkedAt, zone).toString("HH:mm");
    return (withStripe ? Tr::tr("Checked with Stripe %1") : Tr::tr("Read from the site %1"))
        .arg(zone == Zone::Utc ? Tr::tr("%1 UTC").arg(time) : time);
}

InterimText interimText(const Verdict& verdict, const ReaderFacts& facts, Zone zone) {
    const QString onTheSite = verdict.hasAccess ? Tr::tr("Has access on the site") : Tr::tr("No access on the site");
    const QString reading = Tr::tr("Reading the site's event log, which is slow without the lookup indexes…");
    if (!facts.stripe) {
        return {onTheSite, facts.unverifiedBecause.isEmpty() ? Tr::tr("Checking with Stripe…")
                                                             : facts.unverifiedBecause + ' ' + reading};
    }
    // The log may yet name a further customer who pays.
    if (verdict.shouldHaveAccess != true) {
        return {onTheSite, Tr::tr("So far, no subscription of theirs at Stripe gives access. %1").arg(reading)};
    }
    const QString standing = verdict.nextStep == NextStep::None ? Tr::tr("So far, the site and Stripe agree.")
                                                                : Tr::tr("The cause is not known yet.");
    return {headlineOf(verdict, facts, {zone}), standing + ' ' + reading, verdict.tone};
}

} // namespace readerdesk
