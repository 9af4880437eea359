#pragma once

#include "models/workflows/draft/discover_site.h"
#include "ui/settings/environments.h"
#include "ui/widgets/state_pane.h"

#include <QDialog>

class QStackedWidget;

namespace readerdesk::ui {

class AccessStep;
class SiteStep;

/// From a connection to the first answer: what the site runs, and then who has access. Nothing is saved before the
/// end, and nothing is ever written to the database.
class FirstRunDialog : public QDialog {
    Q_OBJECT

public:
    /// The workspace must have a session.
    FirstRunDialog(Workspace& workspace, Environments& environments, QWidget* parent);

signals:
    /// It has closed, so that the connection's settings can be changed.
    void connectionRequested();

private:
    enum class Step { Site, Access };

    void layOut();
    void discover();
    void check();
    void save();
    void goBack();
    void presentButtons();

    Workspace* m_workspace;
    Environments* m_environments;
    std::shared_ptr<workflows::Session> m_session;
    Step m_step = Step::Site;
    QString m_textInFile;
    QString m_profilePath;
    QLabel* m_place = muted(plainLabel());
    SiteStep* m_site;
    AccessStep* m_access = nullptr;
    QStackedWidget* m_steps;
    StatePane* m_pane;
    Notice* m_problem = new Notice;
    QPushButton* m_back = button("back", tr("&Back"));
    QPushButton* m_next = button("next", {});
    Job m_job;
};

} // namespace readerdesk::ui
