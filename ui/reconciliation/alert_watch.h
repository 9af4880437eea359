#pragma once

#include "models/domain/run_alert.h"
#include "ui/common/desk.h"

namespace readerdesk::ui {

/// Puts the banner up for an incident or a brake, and otherwise takes it away.
void showRepairBanner(Desk& desk, const RepairStatus& status);

/// Keeps that banner true whichever page is in view. It asks the database each minute, and Stripe never.
class AlertWatch : public QObject {
public:
    AlertWatch(Desk& desk, QObject* parent);

private:
    void look();

    Desk* m_desk;
    Job m_job;
};

} // namespace readerdesk::ui
