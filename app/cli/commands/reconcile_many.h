#pragma once

#include "app/cli/command.h"
#include "models/domain/runs/repair_status.h"

// `reconcile --recent` and `--all`.
namespace readerdesk::cli {

QList<QCommandLineOption> runOptions();

/// Throws wrongUsage() for options that do not go together.
bool asksForARun(const Arguments& arguments);
Answer reconcileMany(const Arguments& arguments, workflows::Context& context);

QJsonArray heldItemsJson(const QList<HeldItem>& items);
QString heldItemsText(const QList<HeldItem>& items);
/// `alert`, and the figures behind it.
QJsonObject repairStatusJson(const RepairStatus& status);

} // namespace readerdesk::cli
