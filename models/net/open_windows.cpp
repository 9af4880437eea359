#include "models/net/open_windows.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QLocalServer>
#include <QLocalSocket>
#include <QSettings>
#include <QStandardPaths>
#include <QUuid>

namespace readerdesk::net {
namespace {

constexpr auto windowSocketsKey = "windows/sockets";
/// A window that was killed stays on the list, until newer ones push it off.
constexpr qsizetype mostWindowSockets = 16;
constexpr qint64 longestOpenRequest = 256'000;
constexpr int windowPatienceMs = 10'000;

QStringList windowSockets() {
    return QSettings().value(windowSocketsKey).toStringList();
}

OpenOutcome askWindowAt(const QString& name, const QByteArray& line) {
    QLocalSocket socket;
    socket.connectToServer(name);
    char outcome = 0;
    if (socket.waitForConnected(windowPatienceMs)) {
        socket.write(line);
        socket.flush();
        socket.waitForReadyRead(windowPatienceMs);
        socket.getChar(&outcome);
    }
    return static_cast<OpenOutcome>(outcome);
}

} // namespace

OpenOutcome askOpenWindows(const OpenRequest& request) {
    const QJsonObject json{{"text", request.text}, {"config", request.configPath}, {"env", request.environment}};
    const QByteArray line = QJsonDocument(json).toJson(QJsonDocument::Compact) + '\n';
    for (const QString& name : windowSockets()) {
        if (const OpenOutcome outcome = askWindowAt(name, line); outcome != OpenOutcome::NotTaken) {
            return outcome;
        }
    }
    return OpenOutcome::NotTaken;
}

OpenListener::OpenListener(Handler handler) : m_handler(std::move(handler)), m_server(new QLocalServer(this)) {
    m_server->setSocketOptions(QLocalServer::UserAccessOption);
    // On Windows this is only a pipe's name.
    m_server->listen(QStandardPaths::writableLocation(QStandardPaths::RuntimeLocation) + "/readerdesk-" +
                     QUuid::createUuid().toString(QUuid::Id128).right(12));
    connect(m_server, &QLocalServer::newConnection, this, [this] {
        while (QLocalSocket* socket = m_server->nextPendingConnection()) {
            socket->setReadBufferSize(longestOpenRequest);
            connect(socket, &QLocalSocket::disconnected, socket, &QObject::deleteLater);
            connect(socket, &QLocalSocket::readyRead, this, [this, socket] { answer(socket); });
            answer(socket);
        }
    });
    comeFirst();
}

OpenListener::~OpenListener() {
    QStringList names = windowSockets();
    names.removeAll(m_server->serverName());
    QSettings().setValue(windowSocketsKey, names);
}

void OpenListener::comeFirst() {
    QStringList names = windowSockets();
    if (m_server->isListening() && names.value(0) != m_server->serverName()) {
        names.removeAll(m_server->serverName());
        names.prepend(m_server->serverName());
        QSettings().setValue(windowSocketsKey, names.mid(0, mostWindowSockets));
    }
}

void OpenListener::answer(QLocalSocket* socket) {
    if (socket->canReadLine()) {
        const QJsonObject json = QJsonDocument::fromJson(socket->readLine()).object();
        socket->putChar(
            static_cast<char>(m_handler({json["text"].toString(), json["config"].toString(), json["env"].toString()})));
    }
}

} // namespace readerdesk::net
