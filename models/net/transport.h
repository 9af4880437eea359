#pragma once

#include "models/core/time.h"

#include <QByteArray>
#include <QMap>
#include <QUrl>
#include <memory>
#include <stop_token>

namespace readerdesk::net {

struct HttpRequest {
    QUrl url;
    QMap<QByteArray, QByteArray> headers;
    std::optional<QByteArray> body; ///< With a body it is a POST
    std::chrono::milliseconds timeout = 8s;
};

struct HttpResponse {
    int status = 0;  ///< 0 when no whole reply came
    QString problem; ///< Why not
    bool retryable = true;
    QMap<QByteArray, QByteArray> headers; ///< Names in lower case
    QByteArray body;
    Duration took{};

    /// The server's clock, by its Date header.
    MaybeInstant date() const;
};

/// Blocking HTTP for any thread, over connections that stay open. It never follows a redirect.
class Transport {
public:
    Transport();
    ~Transport();
    Q_DISABLE_COPY_MOVE(Transport)

    /// Throws only cancelled().
    HttpResponse exchange(const HttpRequest& request, const std::stop_token& stop);

private:
    class Worker;
    std::unique_ptr<Worker> m_worker;
};

bool isLoopback(const QString& host);
/// https anywhere, or http on loopback.
bool isSafeForSecrets(const QUrl& url);

} // namespace readerdesk::net
