#pragma once

#include "models/workflows/desk/escalate.h"
#include "ui/actions/action_dialog.h"
#include "ui/reader/report.h"

class QPlainTextEdit;

namespace readerdesk::ui {

/// Puts someone in the engineers' queue. Any login can copy or save the masked summary that it shows.
class EscalationDialog : public ActionDialog {
    Q_OBJECT

public:
    /// Without a `verified` report, it looks `query` up itself.
    EscalationDialog(Workspace& workspace, QWidget* parent, QString query, Report verified);

    void saveTo(const QString& path);

private:
    void startPreview() override;
    void startActing(const workflows::Approval& approval) override;
    void askWhereToSave();
    void handedOver(const QString& said);

    QString m_query;
    Report m_verified;
    workflows::DeskCase m_seen;
    bool m_canEscalate = false;
    QLabel* m_about = paragraph();
    QPlainTextEdit* m_text;
    QPushButton* m_copy;
    Notice* m_notice = new Notice;
    Job m_saving;
};

} // namespace readerdesk::ui
