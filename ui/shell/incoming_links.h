#pragma once

#include "models/net/open_windows.h"
#include "ui/settings/environments.h"

namespace readerdesk::ui {

/// Shows in `window` the readers whom `readerdesk open` asks for. It only ever searches. Its arguments must outlive it.
class IncomingLinks : public QObject {
    Q_OBJECT

public:
    IncomingLinks(QWidget& window, Workspace& workspace, const Environments& environments);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    net::OpenOutcome take(const net::OpenRequest& request);
    void offer(const QString& query);
    void comeForward();

    QWidget* m_window;
    Workspace* m_workspace;
    const Environments* m_environments;
    net::OpenListener m_listener{[this](const net::OpenRequest& request) { return take(request); }};
};

} // namespace readerdesk::ui
