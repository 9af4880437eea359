#include "app/sandbox/http/server.h"
#include "models/net/transport.h"
#include "tests/support/runner.h"

#include <QNetworkProxyFactory>
#include <mutex>

namespace readerdesk::testing {

class ProxyTest : public QObject {
    Q_OBJECT

    std::mutex m_mutex;
    QStringList m_seen;
    const sandbox::HttpServer m_proxy{[this](const sandbox::HttpRequest& request) -> sandbox::HttpReply {
        const std::scoped_lock lock(m_mutex);
        m_seen.append(request.method + request.header("authorization"));
        if (request.header("proxy-authorization") != "Basic " + QByteArray("ada:secret").toBase64()) {
            return {.status = 407, .headers = {{"Proxy-Authenticate", "Basic realm=\"office\""}}};
        }
        return {.status = request.method == "CONNECT" ? 403 : 200, .body = "by proxy"};
    }};

    QStringList seen() {
        const std::scoped_lock lock(m_mutex);
        return std::exchange(m_seen, {});
    }

    /// False unless the system now sends `url` to our proxy, so that no other host is ever contacted.
    bool useProxy(const QString& login, const QUrl& url) const {
        for (const char* variable : {"http_proxy", "https_proxy"}) {
            qputenv(variable, m_proxy.url().replace("//", "//" + login).toUtf8());
        }
        return QNetworkProxyFactory::systemProxyForQuery(QNetworkProxyQuery(url)).value(0).port() ==
               QUrl(m_proxy.url()).port();
    }

private slots:
    void cleanup() {
        qunsetenv("http_proxy");
        qunsetenv("https_proxy");
        seen();
    }

    void aRequestGoesThroughItWithItsLogin() {
        const QUrl url("http://site.example.test/hook");
        QVERIFY(useProxy("ada:secret@", url));
        QCOMPARE(net::Transport().exchange({.url = url}, {}).body, "by proxy");
    }

    void itSeesNoKeyAndItsRefusalIsNamed() {
        const net::HttpRequest request{.url = QUrl("https://api.example.test/v1/events"),
                                       .headers = {{"Authorization", "Bearer sk_test_a"}}};
        QVERIFY(useProxy("", request.url));
        const net::HttpResponse stranger = net::Transport().exchange(request, {});
        QVERIFY2(stranger.problem.contains("proxy wants a login") && !stranger.retryable, qPrintable(stranger.problem));
        QVERIFY(useProxy("ada:secret@", request.url));
        const QString problem = net::Transport().exchange(request, {}).problem;
        QVERIFY2(problem.contains("proxy", Qt::CaseInsensitive) && !problem.contains("secret"), qPrintable(problem));
        QStringList requests = seen();
        requests.removeDuplicates();
        QCOMPARE(requests, QStringList{"CONNECT"});
    }

    void loopbackIsReachedDirectly() {
        const sandbox::HttpServer local(
            [](const sandbox::HttpRequest&) { return sandbox::HttpReply{.body = "direct"}; });
        QVERIFY(useProxy("ada:secret@", QUrl("http://site.example.test")));
        for (const QString host : {"127.0.0.1", "localhost"}) {
            QCOMPARE(net::Transport().exchange({.url = QUrl(local.url().replace("127.0.0.1", host))}, {}).body,
                     "direct");
        }
        QCOMPARE(seen(), QStringList());
    }
};

READERDESK_TEST(ProxyTest)

} // namespace readerdesk::testing

#include "proxy_test.moc"
