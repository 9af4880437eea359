#pragma once

#include "models/domain/runs/repair_status.h"
#include "ui/widgets/workspace.h"

namespace readerdesk::ui {

/// Puts the banner up for an incident or a brake, and otherwise takes it away.
void showRepairBanner(Workspace& workspace, const RepairStatus& status);

/// Keeps that banner and the sidebar's counts true whichever page is in view. Each minute it reads our own tables, and
/// never Stripe.
class AlertWatch : public QObject {
public:
    AlertWatch(Workspace& workspace, QObject* parent);

private:
    void look();

    Workspace* m_workspace;
    Job m_job;
};

} // namespace readerdesk::ui
