#pragma once

#include "models/domain/desk/escalations.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/workspace.h"

#include <QDialog>

class QPlainTextEdit;

namespace readerdesk::ui {

/// Closes once the note is kept. If it is not, the text stays.
class NoteDialog : public QDialog {
    Q_OBJECT

public:
    NoteDialog(Workspace& workspace, QWidget* parent, Addressee whom);

    /// Not while it saves, so that the outcome is always seen.
    void reject() override;

private:
    void updateControls();
    void save();

    Workspace* m_workspace;
    Addressee m_whom;
    QPlainTextEdit* m_text;
    QLabel* m_hint = muted(paragraph());
    QPushButton* m_save;
    Notice* m_trouble = new Notice;
    Job m_job;
};

} // namespace readerdesk::ui
