#include "models/wording/pipeline/sight_text.h"

#include "models/core/text.h"
#include "models/domain/source/evidence.h"
#include "models/wording/phrases.h"

namespace readerdesk {

QString noFullLogText(const Vocabulary& site) {
    if (site.unreadable.contains("webhooks")) {
        return Tr::tr("This login may not read the site's record of Stripe's events.");
    }
    switch (site.traits.log) {
    case EventLog::None: return Tr::tr("The site keeps no record of Stripe's events.");
    case EventLog::Unfinished: return Tr::tr("The site keeps only the events that it has not finished.");
    case EventLog::All: break;
    }
    return {};
}

QString missingRuleText(const Vocabulary& site) {
    if (hasFullLog(site)) {
        return {};
    }
    return Tr::tr("An event counts as missing when Stripe reports it undelivered, and either no other endpoint takes "
                  "its type or the site's rows lack its effect. The rest are “unlogged”.");
}

QString whereFailuresShowText(const Vocabulary& site) {
    if (site.unreadable.contains("webhooks")) {
        return Tr::tr("A login with SELECT on it would see the failures.");
    }
    if (!site.words.whereToLook.isEmpty() || hasFullLog(site)) {
        return site.words.whereToLook;
    }
    return site.traits.onFailure == OnFailure::Swallowed
               ? Tr::tr("Look for failures in the site's own error reports: Stripe is told that all went well.")
               : Tr::tr("Look for failures in the site's own error reports, and among the endpoint's deliveries in "
                        "Stripe's dashboard.");
}

QString noRowsText(const Vocabulary& site) {
    return site.traits.log == EventLog::None ? joinedSentences({noFullLogText(site), whereFailuresShowText(site)})
                                             : QString();
}

QString noEmissionsText(const Vocabulary& site) {
    if (site.hasOutbox) {
        return {};
    }
    return joinedSentences({site.unreadable.contains("outbox")
                                ? Tr::tr("This login may not read the site's outbox.")
                                : Tr::tr("The site keeps no record of what it tells other systems."),
                            Tr::tr("A reader's timeline shows what is known of their changes.")});
}

QString noPingWatchText(const Vocabulary& site) {
    if (hasFullLog(site)) {
        return {};
    }
    return Tr::tr("A ping cannot be seen here. %1 Stripe's dashboard shows how the endpoint answered one.")
        .arg(noFullLogText(site));
}

QString unreadableText(const Vocabulary& site) {
    return site.unreadable.isEmpty()
               ? QString()
               : Tr::tr("This login may not read the profile's %1, so the checks that need that are left out.")
                     .arg(site.unreadable.join(", "));
}

QString arrivalCountsText(qint64 recorded, qint64 unlogged, const Vocabulary& site) {
    switch (site.traits.log) {
    case EventLog::None: return Tr::tr("%1 unlogged").arg(numberText(unlogged));
    case EventLog::Unfinished:
        return Tr::tr("%1 unlogged, %2 recorded").arg(numberText(unlogged), numberText(recorded));
    case EventLog::All: break;
    }
    return Tr::tr("%1 recorded").arg(numberText(recorded));
}

QString joinedSentences(QStringList sentences) {
    sentences.removeAll(QString());
    return sentences.join(' ');
}

} // namespace readerdesk
