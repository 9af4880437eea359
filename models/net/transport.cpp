#include "models/net/transport.h"

#include "models/core/failure.h"
#include "models/core/text.h"

#include <QHostAddress>
#include <QNetworkAccessManager>
#include <QNetworkProxyFactory>
#include <QNetworkReply>
#include <QPointer>
#include <QThread>
#include <QTimer>
#include <condition_variable>

namespace readerdesk::net {
namespace {

constexpr int connectionsPerManager = 6;
constexpr qint64 maxReplyBytes = qint64(32) << 20;

/// Shared by the waiting thread and the network thread.
struct Exchange {
    HttpRequest request;
    std::mutex mutex;
    std::condition_variable_any finished;
    std::optional<HttpResponse> response;
    QPointer<QNetworkReply> reply; ///< The network thread's alone
    QString abortedBecause;
};

QString problemOf(const QNetworkReply& reply) {
    if (reply.error() == QNetworkReply::ProxyAuthenticationRequiredError) {
        return Tr::tr("the system's proxy wants a login: give it as https_proxy=http://LOGIN:PASSWORD@HOST:PORT");
    }
    if (reply.error() >= QNetworkReply::ProxyConnectionRefusedError &&
        reply.error() <= QNetworkReply::UnknownProxyError) {
        return Tr::tr("the system's proxy failed: %1").arg(reply.errorString());
    }
    if (reply.error() == QNetworkReply::SslHandshakeFailedError) {
        return Tr::tr("%1; a proxy that inspects TLS needs its certificate among the system's trusted ones")
            .arg(reply.errorString());
    }
    return reply.errorString();
}

HttpResponse responseOf(QNetworkReply& reply, const QString& abortedBecause) {
    HttpResponse response;
    // Qt also reports an HTTP status of 400 and above as an error, with codes from ContentAccessDenied on.
    const bool broke = reply.error() != QNetworkReply::NoError && reply.error() < QNetworkReply::ContentAccessDenied;
    response.status = broke ? 0 : reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    if (response.status == 0) {
        response.problem = abortedBecause.isEmpty() ? problemOf(reply) : abortedBecause;
        response.retryable = reply.error() != QNetworkReply::SslHandshakeFailedError &&
                             reply.error() != QNetworkReply::ProxyAuthenticationRequiredError;
        return response;
    }
    for (const auto& [name, value] : reply.rawHeaderPairs()) {
        response.headers.insert(name.toLower(), value);
    }
    response.body = reply.readAll();
    return response;
}

} // namespace

/// Qt's network objects need an event loop, and keep their connections open only while it runs.
class Transport::Worker {
public:
    Worker() {
        // Qt itself goes straight to loopback, whatever the system says.
        QNetworkProxyFactory::setUseSystemConfiguration(true);
        m_root->moveToThread(&m_thread);
        QObject::connect(&m_thread, &QThread::finished, m_root, &QObject::deleteLater);
        m_thread.start();
    }
    ~Worker() {
        m_thread.quit();
        m_thread.wait();
    }
    Q_DISABLE_COPY_MOVE(Worker)

    void post(std::function<void()> task) { QMetaObject::invokeMethod(m_root, std::move(task)); }

    void begin(const std::shared_ptr<Exchange>& exchange) {
        const HttpRequest& wanted = exchange->request;
        QNetworkRequest request(wanted.url);
        request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
        request.setAttribute(QNetworkRequest::CookieSaveControlAttribute, QNetworkRequest::Manual);
        for (const auto& [name, value] : wanted.headers.asKeyValueRange()) {
            request.setRawHeader(name, value);
        }
        const auto began = std::chrono::steady_clock::now();
        QNetworkAccessManager* manager = freeManager();
        QNetworkReply* reply = wanted.body ? manager->post(request, *wanted.body) : manager->get(request);
        ++m_load[manager];
        exchange->reply = reply;

        const auto abort = [exchange, reply](const QString& why) {
            exchange->abortedBecause = why;
            reply->abort();
        };
        QTimer::singleShot(wanted.timeout, reply, [abort] { abort(Tr::tr("no whole answer came in time")); });
        QObject::connect(reply, &QNetworkReply::readyRead, reply, [abort, reply] {
            if (reply->bytesAvailable() > maxReplyBytes) {
                abort(Tr::tr("the answer is larger than 32 MB"));
            }
        });
        QObject::connect(reply, &QNetworkReply::finished, reply, [this, exchange, reply, manager, began] {
            --m_load[manager];
            reply->deleteLater();
            HttpResponse response = responseOf(*reply, exchange->abortedBecause);
            response.took = std::chrono::ceil<Duration>(std::chrono::steady_clock::now() - began);
            const std::scoped_lock lock(exchange->mutex);
            exchange->response = std::move(response);
            exchange->finished.notify_all();
        });
    }

private:
    /// A manager opens only six connections to a host, and would queue the rest.
    QNetworkAccessManager* freeManager() {
        const auto idle =
            std::ranges::find_if(m_load, [](const auto& each) { return each.second < connectionsPerManager; });
        return idle != m_load.end() ? idle->first : new QNetworkAccessManager(m_root);
    }

    QThread m_thread;
    QObject* m_root = new QObject; ///< Owns the managers
    std::map<QNetworkAccessManager*, int> m_load;
};

Transport::Transport() : m_worker(std::make_unique<Worker>()) {}

Transport::~Transport() = default;

HttpResponse Transport::exchange(const HttpRequest& request, const std::stop_token& stop) {
    const auto exchange = std::make_shared<Exchange>();
    exchange->request = request;
    m_worker->post([worker = m_worker.get(), exchange] { worker->begin(exchange); });
    std::unique_lock lock(exchange->mutex);
    if (exchange->finished.wait(lock, stop, [&] { return exchange->response.has_value(); })) {
        return std::move(*exchange->response);
    }
    m_worker->post([exchange] {
        if (exchange->reply) {
            exchange->reply->abort();
        }
    });
    throw cancelled();
}

MaybeInstant HttpResponse::date() const {
    const QDateTime moment = QDateTime::fromString(QString(headers["date"]).replace("GMT", "+0000"), Qt::RFC2822Date);
    return moment.isValid() ? MaybeInstant(fromDateTime(moment)) : std::nullopt;
}

bool isLoopback(const QString& host) {
    return host.compare(u"localhost", Qt::CaseInsensitive) == 0 || QHostAddress(host).isLoopback();
}

bool isSafeForSecrets(const QUrl& url) {
    return url.isValid() && !url.host().isEmpty() &&
           (url.scheme() == u"https" || (url.scheme() == u"http" && isLoopback(url.host())));
}

} // namespace readerdesk::net
