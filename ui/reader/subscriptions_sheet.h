#pragma once

#include "ui/reader/report.h"
#include "ui/widgets/sheet.h"

namespace readerdesk::ui {

/// The site's subscriptions beside Stripe's, under each of the reader's customers.
Sheet* subscriptionsSheet(const workflows::ReaderReport& report, Zone zone);

} // namespace readerdesk::ui
