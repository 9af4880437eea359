#pragma once

#include "models/domain/reader/offers.h"
#include "ui/reader/report.h"
#include "ui/widgets/workspace.h"

#include <QWidget>

class QBoxLayout;
class QMenu;
class QPushButton;
class QScrollArea;
class QTabWidget;

namespace readerdesk::ui {

class AccessBand;
class Desk;
class PaymentsPane;
class ReaderTitle;
class SheetView;
class TimelinePane;
class VerdictCard;

/// One reader: who they are, the verdict, and tabs for what lies behind it.
class ReaderView : public QWidget {
    Q_OBJECT

public:
    explicit ReaderView(Workspace& workspace, QWidget* parent = nullptr);

    /// Before another reader's report, or after a repair. `soughtId` is what to select, if it is on the timeline.
    void startAfresh(const QString& soughtId = {});
    /// While `checking`, Stripe or the history is still being read.
    void setReport(Report report, bool checking);
    bool isVerified() const { return !m_checking; }

signals:
    void refreshWanted();
    void replyWanted();

private:
    QBoxLayout* buildHeader();
    void buildBody();
    void buildTabs();
    void fillTab();
    void showTimeline();
    void fillMenu();
    QString keyToSelect() const;
    void take(Offer::Step step);

    Workspace* m_workspace;
    Report m_report;
    bool m_checking = true;
    QString m_soughtId;
    ReaderTitle* m_title;
    QPushButton* m_reply;
    Desk* m_desk;
    QMenu* m_menu;
    QScrollArea* m_body;
    VerdictCard* m_verdict;
    AccessBand* m_band;
    QTabWidget* m_tabs;
    TimelinePane* m_timeline;
    PaymentsPane* m_payments;
    SheetView* m_subscriptions;
};

} // namespace readerdesk::ui
