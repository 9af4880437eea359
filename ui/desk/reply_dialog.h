#pragma once

#include "models/domain/desk/reply.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/workspace.h"

#include <QDialog>

class QComboBox;
class QPlainTextEdit;

namespace readerdesk::ui {

constexpr QKeyCombination replyKeys = Qt::CTRL | Qt::SHIFT | Qt::Key_C;

struct ReplyTopic {
    QString about; ///< For the agent: whom it is to, and what is in doubt
    ReplyOutline outline;
};

/// A draft to read over, change and copy.
class ReplyDialog : public QDialog {
    Q_OBJECT

public:
    ReplyDialog(Workspace& workspace, QWidget* parent, ReplyTopic topic);

private:
    void write();
    void copy();

    Workspace* m_workspace;
    ReplyTopic m_topic;
    QComboBox* m_language;
    QPlainTextEdit* m_text;
    QPushButton* m_copy;
    Notice* m_caution = new Notice;
};

QPushButton* replyButton();

/// Takes a reply off the clipboard, so that one reader's is never pasted into another's ticket.
void withdrawReply();

} // namespace readerdesk::ui
