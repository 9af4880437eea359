#pragma once

#include "models/domain/pipeline/traced_event.h"
#include "ui/widgets/workspace.h"

// Guarded actions, as those of ui/actions. A resolve leaves out the readers who are locked out, until they are ticked.
namespace readerdesk::ui {

void askToResolve(Workspace& workspace, QWidget* parent, const QList<TracedEvent>& events);
void askToResolveRepaired(Workspace& workspace, QWidget* parent);
void askToReopen(Workspace& workspace, QWidget* parent, const QList<TracedEvent>& events);

} // namespace readerdesk::ui
