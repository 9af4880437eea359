#include "app/sandbox/http/message.h"

#include <QJsonDocument>
#include <QUrl>

namespace readerdesk::sandbox {

bool HttpRequest::has(const QString& name) const {
    return std::ranges::any_of(parameters, [&](const auto& each) { return each.first == name; });
}

QString HttpRequest::parameter(const QString& name) const {
    const auto found = std::ranges::find(parameters, name, &std::pair<QString, QString>::first);
    return found == parameters.end() ? QString() : found->second;
}

QStringList HttpRequest::array(const QString& name) const {
    QStringList values;
    for (const auto& [key, value] : parameters) {
        if (key.startsWith(name + '[')) {
            values << value;
        }
    }
    return values;
}

HttpReply HttpReply::withJson(int status, const QJsonObject& body) {
    return {status, {{"Content-Type", "application/json"}}, QJsonDocument(body).toJson(QJsonDocument::Compact)};
}

QJsonObject HttpReply::json() const {
    return QJsonDocument::fromJson(body).object();
}

bool HttpMessage::takeFrom(QByteArray& buffer) {
    const qsizetype headEnd = buffer.indexOf("\r\n\r\n");
    if (headEnd < 0) {
        return false;
    }
    const QByteArrayList lines = buffer.left(headEnd).split('\n');
    startLine = lines.value(0).trimmed().split(' ');
    headers.clear();
    for (const QByteArray& line : lines.mid(1)) {
        const qsizetype colon = line.indexOf(':');
        headers.insert(line.left(colon).toLower(), line.mid(colon + 1).trimmed());
    }
    const qsizetype length = headers.value("content-length").toUInt();
    const qsizetype bodyStart = headEnd + 4;
    if (buffer.size() < bodyStart + length) {
        return false;
    }
    body = buffer.mid(bodyStart, length);
    buffer.remove(0, bodyStart + length);
    return true;
}

QByteArray HttpMessage::bytes() const {
    QByteArray head = startLine.join(' ') + "\r\n";
    for (auto [name, value] : headers.asKeyValueRange()) {
        head += name.toUtf8() + ": " + value.toUtf8() + "\r\n";
    }
    return head + "Content-Length: " + QByteArray::number(body.size()) + "\r\n\r\n" + body;
}

HttpRequest HttpMessage::toRequest() const {
    const QByteArrayList target = startLine.value(1).split('?');
    HttpRequest request{startLine.value(0), QUrl::fromPercentEncoding(target.value(0)), target.mid(1).join('?'),
                        headers, body};
    const bool hasForm = request.header("Content-Type").startsWith("application/x-www-form-urlencoded");
    QByteArray form = request.query + '&' + (hasForm ? body : QByteArray());
    for (const QByteArray& pair : form.replace('+', ' ').split('&')) {
        if (!pair.isEmpty()) {
            const QByteArrayList parts = pair.split('=');
            request.parameters.emplaceBack(QUrl::fromPercentEncoding(parts.value(0)),
                                           QUrl::fromPercentEncoding(parts.mid(1).join('=')));
        }
    }
    return request;
}

} // namespace readerdesk::sandbox
