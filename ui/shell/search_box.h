#pragma once

#include "ui/widgets/workspace.h"

#include <QLineEdit>
#include <QTimer>

class QCompleter;
class QStringListModel;

namespace readerdesk::ui {

/// Takes whatever a ticket holds, and opens that reader. It suggests recent readers and partial email matches.
class SearchBox : public QLineEdit {
    Q_OBJECT

public:
    explicit SearchBox(Workspace& workspace, QWidget* parent = nullptr);

    /// Takes the focus, ready for a paste, and offers the recent readers.
    void begin();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void suggest();
    void findMatches();
    QStringList recentMatches(const QString& fragment) const;
    void offer(const QStringList& choices);
    void stopSuggesting();
    void submit();
    void choose(const QString& query);

    Workspace* m_workspace;
    QStringListModel* m_choices;
    QCompleter* m_completer = nullptr; ///< Made when first needed, to keep the start short
    QTimer m_pause;
    Job m_job;
};

} // namespace readerdesk::ui
