#pragma once

#include "models/core/failure.h"
#include "ui/widgets/sheet.h"
#include "ui/widgets/workspace.h"

// What the Reader page shows while it has no one reader to show.
namespace readerdesk::ui {

/// How to begin.
Sheet* welcomeSheet();

/// From a failure that has `candidates`.
Sheet* candidatesSheet(Workspace& workspace, const Failure& failure);

/// From one that has only `stripe_customers`, of whom none is meant for certain.
Sheet* stripeOnlySheet(Workspace& workspace, const Failure& failure);

/// Adds one of `stripe_customers` to `sheet`, and returns the card.
Sheet* addCustomerCard(Workspace& workspace, Sheet* sheet, const QJsonValue& customer);

} // namespace readerdesk::ui
