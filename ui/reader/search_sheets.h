#pragma once

#include "ui/common/desk.h"
#include "ui/common/sheet.h"

// What the Reader page shows while it has no one reader to show.
namespace readerdesk::ui {

/// How to begin.
Sheet* welcomeSheet();

/// From the `candidates` of the failure `ambiguous_reader`.
Sheet* candidatesSheet(Desk& desk, const QJsonArray& candidates);

/// From the `stripe_customers` of the failure `no_such_reader`.
Sheet* stripeOnlySheet(Desk& desk, const QJsonArray& customers);

} // namespace readerdesk::ui
