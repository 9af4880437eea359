#include "app/sandbox/http/client.h"

#include <QDeadlineTimer>
#include <QNetworkProxy>
#include <QTcpSocket>
#include <QUrl>

namespace readerdesk::sandbox {

HttpReply fetch(const QString& method, const QString& url, HttpHeaders headers, const QByteArray& body,
                std::chrono::milliseconds timeout) {
    const QUrl address(url);
    if (address.host() != "127.0.0.1") {
        return {.status = 0};
    }
    const QDeadlineTimer deadline(timeout);
    QTcpSocket socket;
    socket.setProxy(QNetworkProxy::NoProxy);
    socket.connectToHost(QHostAddress::LocalHost, address.port());
    headers.insert("Host", address.authority());
    const QByteArray target = address.toEncoded(QUrl::RemoveScheme | QUrl::RemoveAuthority);
    if (socket.waitForConnected(int(deadline.remainingTime()))) {
        socket.write(HttpMessage{{method.toUtf8(), target, "HTTP/1.1"}, headers, body}.bytes());
    }
    QByteArray buffer;
    while (socket.waitForReadyRead(int(deadline.remainingTime()))) {
        buffer += socket.readAll();
        if (HttpMessage reply; reply.takeFrom(buffer)) {
            return {reply.startLine.value(1).toInt(), reply.headers, reply.body};
        }
    }
    return {.status = 0, .body = buffer};
}

} // namespace readerdesk::sandbox
