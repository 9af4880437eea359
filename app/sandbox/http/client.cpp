#include "app/sandbox/http/client.h"

#include <QEventLoop>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>

namespace readerdesk::sandbox {

HttpReply fetch(const QString& method, const QString& url, const HttpHeaders& headers, const QByteArray& body,
                std::chrono::milliseconds timeout) {
    QNetworkRequest request(url);
    if (request.url().host() != "127.0.0.1") {
        return {.status = 0};
    }
    request.setTransferTimeout(int(timeout.count()));
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    for (const auto& [name, value] : headers.asKeyValueRange()) {
        request.setRawHeader(name.toUtf8(), value.toUtf8());
    }
    QNetworkAccessManager network;
    network.setProxy(QNetworkProxy::NoProxy);
    QNetworkReply* reply = network.sendCustomRequest(request, method.toUtf8(), body);
    QEventLoop loop;
    QObject::connect(reply, &QNetworkReply::finished, &loop, &QEventLoop::quit);
    loop.exec();

    // Qt's codes from ContentAccessDenied on stand for an HTTP status.
    if (reply->error() != QNetworkReply::NoError && reply->error() < QNetworkReply::ContentAccessDenied) {
        return {.status = 0};
    }
    HttpReply whole{reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt(), {}, reply->readAll()};
    for (const auto& [name, value] : reply->rawHeaderPairs()) {
        whole.headers.insert(name.toLower(), value);
    }
    return whole;
}

} // namespace readerdesk::sandbox
