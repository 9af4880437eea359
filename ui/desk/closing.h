#pragma once

#include "models/domain/desk/escalations.h"
#include "ui/widgets/workspace.h"

#include <QWidget>

namespace readerdesk::ui {

constexpr QKeyCombination closeEscalationKeys = Qt::CTRL | Qt::SHIFT | Qt::Key_X;

/// The guarded dialog that closes these, with an outcome for the agents.
void askToClose(Workspace& workspace, QWidget* parent, const QList<Escalation>& escalations);

} // namespace readerdesk::ui
