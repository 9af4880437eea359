#pragma once

#include <QObject>
#include <functional>

class QLocalServer;
class QLocalSocket;

// How `readerdesk open` reaches this user's windows. Each listens on a socket that only the user can open, whose
// random name is kept with the user's remembered state.
namespace readerdesk::net {

struct OpenRequest {
    QString text;        ///< A link or a query
    QString configPath;  ///< Only a window on this file takes it. Empty for any
    QString environment; ///< Likewise
};

enum class OpenOutcome {
    NotTaken,
    Shown,
    Offered, ///< A dialog is open, so the reader in view stays
};

/// Asks each window in turn, the one used last first, until one takes the request. It blocks.
OpenOutcome askOpenWindows(const OpenRequest& request);

/// A window's end.
class OpenListener : public QObject {
public:
    using Handler = std::function<OpenOutcome(const OpenRequest&)>;

    explicit OpenListener(Handler handler);
    ~OpenListener() override;
    Q_DISABLE_COPY_MOVE(OpenListener)

    /// From now on this window is asked before the others.
    void comeFirst();

private:
    void answer(QLocalSocket* socket);

    Handler m_handler;
    QLocalServer* m_server;
};

} // namespace readerdesk::net
