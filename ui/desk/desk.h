#pragma once

#include "models/domain/desk/escalations.h"
#include "ui/reader/report.h"
#include "ui/widgets/workspace.h"

class QLabel;
class QPushButton;
class QTabWidget;

namespace readerdesk::ui {

class SheetView;
class ToneMark;

/// The notes and the escalation of whom a view shows. The view places its widgets.
class Desk : public QObject {
    Q_OBJECT

public:
    Desk(Workspace& workspace, QWidget* view);

    QPushButton* noteButton() const { return m_note; }
    QPushButton* escalateButton() const { return m_escalate; }
    /// For beside the verdict: the latest note, and what became of the escalation. Hidden while there is neither.
    QWidget* strip() const { return m_strip; }
    void addTabTo(QTabWidget* tabs);

    void setReport(const Report& report, bool checking);
    /// For a Stripe customer who is no reader.
    void setStranger(const Addressee& whom, const VerdictBrief& verdict, const QList<Action>& actions);
    void escalate();

private:
    void buildStrip();
    void present();
    void showLatestNote();
    void showEscalation();
    void fillTab();
    QList<Escalation> openEscalations() const;

    Workspace* m_workspace;
    QWidget* m_view;
    Addressee m_whom;
    Report m_verified;
    std::optional<VerdictBrief> m_verdict;
    QList<Action> m_entries;

    QPushButton* m_note;
    QPushButton* m_escalate;
    QPushButton* m_close;
    QWidget* m_strip;
    QWidget* m_noteRow;
    QLabel* m_noteHeading;
    QLabel* m_noteText;
    QWidget* m_escalationRow;
    ToneMark* m_escalationMark;
    QLabel* m_escalationText;
    QTabWidget* m_tabs = nullptr;
    SheetView* m_notes;
};

} // namespace readerdesk::ui
