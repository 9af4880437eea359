#pragma once

#include "ui/widgets/sheet.h"
#include "ui/widgets/workspace.h"

// What the Reader page shows while it has no one reader to show.
namespace readerdesk::ui {

/// How to begin.
Sheet* welcomeSheet();

/// From the `candidates` of the failure `ambiguous_reader`.
Sheet* candidatesSheet(Workspace& workspace, const QJsonArray& candidates);

/// From the `stripe_customers` of the failure `no_such_reader`.
Sheet* stripeOnlySheet(Workspace& workspace, const QJsonArray& customers);

} // namespace readerdesk::ui
