#include "app/sandbox/http/server.h"

#include <QNetworkProxy>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTimer>
#include <stdexcept>

namespace readerdesk::sandbox {
namespace {

void sendReply(QTcpSocket* socket, const HttpReply& reply) {
    const QByteArray bytes =
        HttpMessage{{"HTTP/1.1", QByteArray::number(reply.status), "Sandbox"}, reply.headers, reply.body}.bytes();
    switch (reply.manner) {
    case HttpReply::Manner::Whole: socket->write(bytes); break;
    case HttpReply::Manner::Half:
        socket->write(bytes.chopped((reply.body.size() + 1) / 2));
        socket->disconnectFromHost();
        break;
    case HttpReply::Manner::Drop: socket->disconnectFromHost(); break;
    case HttpReply::Manner::Hang: break;
    }
}

HttpReply handleSafely(const HttpServer::Handler& handler, const HttpRequest& request) {
    try {
        return handler(request);
    } catch (const std::exception& error) {
        qWarning() << "The sandbox failed on" << request.path << error.what();
        return {.status = 500, .body = error.what()};
    }
}

void serveConnection(QTcpSocket* socket, const HttpServer::Handler& handler) {
    socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    QObject::connect(socket, &QTcpSocket::disconnected, socket, &QObject::deleteLater);
    QObject::connect(socket, &QTcpSocket::readyRead, socket, [socket, &handler, buffer = QByteArray()]() mutable {
        buffer += socket->readAll();
        for (HttpMessage message; message.takeFrom(buffer);) {
            const HttpReply reply = handleSafely(handler, message.toRequest());
            QTimer::singleShot(reply.delay, Qt::PreciseTimer, socket, [socket, reply] { sendReply(socket, reply); });
        }
    });
}

} // namespace

HttpServer::HttpServer(Handler handler) : m_handler(std::move(handler)) {
    auto server = std::make_unique<QTcpServer>();
    server->setProxy(QNetworkProxy::NoProxy);
    server->setListenBacklogSize(256);
    if (!server->listen(QHostAddress::LocalHost)) {
        throw std::runtime_error("Cannot listen on loopback: " + server->errorString().toStdString());
    }
    m_url = QString("http://127.0.0.1:%1").arg(server->serverPort());

    QTcpServer* listener = server.release();
    QObject::connect(listener, &QTcpServer::newConnection, listener, [this, listener] {
        while (QTcpSocket* socket = listener->nextPendingConnection()) {
            serveConnection(socket, m_handler);
        }
    });
    QObject::connect(&m_thread, &QThread::finished, listener, &QObject::deleteLater);
    listener->moveToThread(&m_thread);
    m_thread.start();
}

HttpServer::~HttpServer() {
    m_thread.quit();
    m_thread.wait();
}

} // namespace readerdesk::sandbox
