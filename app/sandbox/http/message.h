#pragma once

#include <QJsonObject>
#include <QMap>
#include <QStringList>
#include <chrono>

namespace readerdesk::sandbox {

using HttpHeaders = QMap<QString, QString>;

struct HttpRequest {
    QString method;
    QString path;
    QByteArray query;    ///< As sent.
    HttpHeaders headers; ///< Names are in lower case.
    QByteArray body;
    QList<std::pair<QString, QString>> parameters; ///< Of the query and of a form body, decoded.

    QString header(const QString& name) const { return headers.value(name.toLower()); }
    bool has(const QString& name) const;
    QString parameter(const QString& name) const;
    /// The values of `name[]` or of `name[0]`, `name[1]`…
    QStringList array(const QString& name) const;
};

struct HttpReply {
    enum class Manner { Whole, Half, Hang, Drop };

    int status = 200; ///< 0 when a client got no whole reply.
    HttpHeaders headers;
    QByteArray body;
    Manner manner = Manner::Whole;
    std::chrono::milliseconds delay{};

    static HttpReply withJson(int status, const QJsonObject& body);
    QJsonObject json() const;
};

/// What a request and a reply have in common on the wire.
struct HttpMessage {
    QByteArrayList startLine;
    HttpHeaders headers;
    QByteArray body;

    /// Takes the first whole message off `buffer`, if there is one.
    bool takeFrom(QByteArray& buffer);
    QByteArray bytes() const;
    HttpRequest toRequest() const;
};

} // namespace readerdesk::sandbox
