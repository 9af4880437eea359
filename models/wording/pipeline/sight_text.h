#pragma once

#include "models/domain/source/vocabulary.h"

// What a site's tables cannot show, and where to look instead. Each is empty where there is nothing to say.
namespace readerdesk {

/// "The site keeps no record of Stripe's events."
QString noFullLogText(const Vocabulary& site);
/// How an event can be found missing all the same.
QString missingRuleText(const Vocabulary& site);
QString whereFailuresShowText(const Vocabulary& site);

/// Why no row can be listed, and where failures show.
QString noRowsText(const Vocabulary& site);
/// Why nothing that the site emits can be listed, and what shows its changes instead.
QString noEmissionsText(const Vocabulary& site);
QString noPingWatchText(const Vocabulary& site);
/// What this login lacks for the checks.
QString unreadableText(const Vocabulary& site);

/// "12 recorded", or what stands for that without a full log.
QString arrivalCountsText(qint64 recorded, qint64 unlogged, const Vocabulary& site);

/// Without the empty ones.
QString joinedSentences(QStringList sentences);

} // namespace readerdesk
