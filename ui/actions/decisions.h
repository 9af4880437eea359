#pragma once

#include "models/workflows/desk/decide.h"
#include "ui/reader/report.h"
#include "ui/widgets/workspace.h"

class QMenu;

// Blocks, courtesies and endings, as guarded actions.
namespace readerdesk::ui {

/// For a courtesy it asks for the days and the plan itself.
void askForDecision(Workspace& workspace, QWidget* parent, const QString& query,
                    const workflows::DecisionRequest& request);

/// Shows an engineer what is held, and the ways to settle it.
void askToDecide(Workspace& workspace, QWidget* parent, const Report& report);

/// Those of the decisions that fit this reader now.
void addDecisionItems(QMenu& menu, Workspace& workspace, QWidget* parent, const Report& report);

} // namespace readerdesk::ui
