#pragma once

#include "models/domain/stripe/list_plan.h"
#include "models/stripe/api.h"

namespace readerdesk::stripe {

struct LongList {
    QString path;
    Form form;                            ///< With no word on `created`
    QList<TimeRange> created = {allTime}; ///< In whole seconds, and not overlapping
};

/// Gets a page, and times of which every object has now been given. Return false to stop.
using SlicedPageVisitor = std::function<bool(const Page&, const TimeRange& whole)>;

/// Reads ranges of `created` side by side, and gives each object once, in no order, on the calling thread. If any
/// request fails, `visit` gets the pages that were under way, and then that Failure is thrown.
void readSideBySide(const Api& api, const LongList& list, const SlicedPageVisitor& visit);

} // namespace readerdesk::stripe
