#pragma once

#include "app/sandbox/http/message.h"

#include <QThread>
#include <functional>

namespace readerdesk::sandbox {

/// An HTTP/1.1 server with keep-alive on a free loopback port. It runs on a thread of its own, so the thread that made
/// it may block. Delayed replies overlap. A handler that throws answers 500.
class HttpServer {
public:
    using Handler = std::function<HttpReply(const HttpRequest&)>;

    explicit HttpServer(Handler handler);
    ~HttpServer();
    Q_DISABLE_COPY_MOVE(HttpServer)

    /// Such as http://127.0.0.1:40123
    QString url() const { return m_url; }

private:
    Handler m_handler;
    QThread m_thread;
    QString m_url;
};

} // namespace readerdesk::sandbox
