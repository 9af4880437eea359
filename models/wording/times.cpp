#include "models/wording/times.h"

#include "models/core/text.h"

#include <QLocale>

namespace readerdesk {

QString dayText(Instant instant, Zone zone) {
    return QLocale::c().toString(toDateTime(instant, zone).date(), Tr::tr("d MMM yyyy"));
}

QString momentText(Instant instant, Zone zone) {
    return QLocale::c().toString(toDateTime(instant, zone), Tr::tr("d MMM yyyy HH:mm"));
}

QString durationText(Duration duration) {
    duration = std::chrono::abs(duration);
    if (duration >= 48h) {
        return Tr::tr("%1 days").arg(duration / 24h);
    }
    if (duration >= 1h) {
        return Tr::tr("%Ln hours", nullptr, duration / 1h);
    }
    if (duration >= 1min) {
        return Tr::tr("%Ln minutes", nullptr, duration / 1min);
    }
    return Tr::tr("%Ln seconds", nullptr, duration / 1s);
}

QString zonedMomentText(Instant instant, Zone zone) {
    return zone == Zone::Utc ? Tr::tr("%1 UTC").arg(momentText(instant, zone)) : momentText(instant, zone);
}

QString rangeText(const TimeRange& range, Zone zone) {
    if (momentText(range.from, zone) == momentText(range.until, zone)) {
        return zonedMomentText(range.from, zone);
    }
    const bool oneDay = dayText(range.from, zone) == dayText(range.until, zone);
    const QString end = oneDay ? toDateTime(range.until, zone).toString("HH:mm") : momentText(range.until, zone);
    return (zone == Zone::Utc ? Tr::tr("%1 to %2 UTC") : Tr::tr("%1 to %2")).arg(momentText(range.from, zone), end);
}

} // namespace readerdesk
