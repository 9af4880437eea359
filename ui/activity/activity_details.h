#pragma once

#include "models/workflows/activity.h"
#include "ui/common/desk.h"
#include "ui/common/notice.h"

#include <QScrollArea>

namespace readerdesk::ui {

class PayloadView;

/// One action in full: who, why, what came of it, and what it changed.
class ActivityDetails : public QScrollArea {
    Q_OBJECT

public:
    explicit ActivityDetails(Desk& desk, QWidget* parent = nullptr);

    void setEntry(const workflows::ActivityEntry& entry);

private:
    void present();
    QString changesText() const;

    Desk* m_desk;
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
