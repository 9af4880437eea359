#include "models/wording/voice.h"

#include "models/core/text.h"
#include "models/wording/times.h"

namespace readerdesk {

QString Voice::day(Instant instant) const {
    return dayText(instant, zone);
}

QString Voice::subscription(const QString& id) const {
    constexpr qsizetype shown = 6;
    constexpr qsizetype shortEnough = 15;
    return brief && id.size() > shortEnough ? Tr::tr("subscription …%1").arg(id.right(shown)) : id;
}

QString Voice::withId(const QString& text, const QString& id) const {
    return brief ? text : Tr::tr("%1 (%2)").arg(text, id);
}

} // namespace readerdesk
