#pragma once

#include "models/workflows/session/activity.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/workspace.h"

#include <QScrollArea>

namespace readerdesk::ui {

class PayloadView;

/// One action in full: who, why, what came of it, and what it changed.
class ActivityDetails : public QScrollArea {
    Q_OBJECT

public:
    explicit ActivityDetails(Workspace& workspace, QWidget* parent = nullptr);

    void setEntry(const workflows::ActivityEntry& entry);

private:
    void present();
    QString changesText() const;

    Workspace* m_workspace;
    workflows::ActivityEntry m_entry;
    workflows::ActionChanges m_changes;
    QLabel* m_title = heading({}, 1.1);
    QLabel* m_byline = muted(paragraph());
    Notice* m_result = new Notice;
    QLabel* m_reason = paragraph();
    QLabel* m_changesTitle = heading(tr("What changed"), 1);
    QLabel* m_changesText = paragraph();
    QPushButton* m_openReader = button("activityOpenReader", tr("&Open reader"));
    QPushButton* m_showRecord = button("activityShowRecord", tr("Raw &record"));
    PayloadView* m_record;
    Job m_job;
};

} // namespace readerdesk::ui
