#include "tests/bench/slow_link.h"

#include <QTcpServer>
#include <QTcpSocket>
#include <QTimer>

namespace readerdesk::testing {

SlowLink::SlowLink(quint16 target, std::chrono::milliseconds delay) : m_target(target), m_delay(delay) {
    start();
    m_port.wait(-1);
}

SlowLink::~SlowLink() {
    quit();
    wait();
}

void SlowLink::run() {
    QTcpServer listener;
    connect(&listener, &QTcpServer::newConnection, &listener, [&] {
        QTcpSocket* client = listener.nextPendingConnection();
        auto* server = new QTcpSocket(client);
        server->connectToHost(QHostAddress::LocalHost, m_target);
        server->waitForConnected();
        for (QTcpSocket* each : {client, server}) {
            each->setSocketOption(QAbstractSocket::LowDelayOption, 1);
        }
        connect(server, &QTcpSocket::readyRead, client, [client, server] { client->write(server->readAll()); });
        connect(client, &QTcpSocket::readyRead, server, [this, client, server] {
            QTimer::singleShot(m_delay, Qt::PreciseTimer, server,
                               [server, said = client->readAll()] { server->write(said); });
        });
    });
    listener.listen(QHostAddress::LocalHost);
    m_port = listener.serverPort();
    m_port.notify_all();
    exec();
}

} // namespace readerdesk::testing
