#pragma once

#include "ui/widgets/workspace.h"

#include <QWidget>

class QPushButton;

namespace readerdesk::ui {

/// What this connection cannot do, or does slowly, in a few words each, above every page.
/// A click gives the cause and the mend. What
/// stops all work goes straight to a banner.
class Limitations : public QWidget {
    Q_OBJECT

public:
    explicit Limitations(Workspace& workspace, QWidget* parent = nullptr);

private:
    void present();
    void note(const QString& name, Tone tone, const QString& title, const QString& explanation);

    Workspace* m_workspace;
    QMap<QString, QPushButton*> m_notes;
};

} // namespace readerdesk::ui
