#pragma once

#include "ui/reader/report.h"
#include "ui/widgets/workspace.h"

#include <QDialog>

class QPlainTextEdit;

namespace readerdesk::ui {

class Notice;

/// Shows the summary for an engineer, to be added to and then copied or saved.
class EscalationDialog : public QDialog {
    Q_OBJECT

public:
    EscalationDialog(Workspace& workspace, const Report& report, QWidget* parent);

    /// Closes the dialog once the file is written.
    void saveTo(const QString& path);

private:
    void askWhereToSave(const QString& suggestedName);

    Workspace* m_workspace;
    QPlainTextEdit* m_text;
    Notice* m_notice;
    Job m_job;
};

} // namespace readerdesk::ui
