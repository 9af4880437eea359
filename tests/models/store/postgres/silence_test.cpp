#include "models/core/parallel.h"
#include "tests/support/publisher.h"

#include <QTcpServer>
#include <QTcpSocket>

namespace readerdesk::testing {
namespace {

/// Leads to the sandbox's server until a client says `word`, and from then on passes nothing.
class SilentProxy : public QTcpServer {
public:
    explicit SilentProxy(const QByteArray& word) {
        listen(QHostAddress::LocalHost);
        connect(this, &QTcpServer::newConnection, this, [this, word] { relay(nextPendingConnection(), word); });
    }

    DatabaseSettings settings(std::chrono::seconds limit) const {
        return {QString("host=127.0.0.1 port=%1 user=postgres connect_timeout=3600").arg(serverPort()), {}, limit};
    }

    std::atomic<bool> silent = false;
    int hungUp = 0;

private:
    void relay(QTcpSocket* client, const QByteArray& word) {
        auto* server = new QTcpSocket(client);
        server->connectToHost(QHostAddress::LocalHost, sandbox::Cluster::shared().port());
        connect(server, &QTcpSocket::readyRead, client, [=] { client->write(server->readAll()); });
        connect(client, &QTcpSocket::disconnected, server, [this] { ++hungUp; });
        connect(client, &QTcpSocket::readyRead, server, [this, client, server, word] {
            const QByteArray said = client->readAll();
            silent = silent || said.contains(word);
            server->write(silent ? QByteArray() : said);
        });
    }
};

} // namespace

class SilenceTest : public QObject {
    Q_OBJECT

private slots:
    void aSilentDatabaseEndsEveryCall_data() {
        QTest::addColumn<QByteArray>("word");
        QTest::addColumn<bool>("writes");
        QTest::addColumn<bool>("stopped");
        QTest::addColumn<QString>("code");
        const QByteArray login = "postgres";
        const QByteArray statement = "424242";
        QTest::addRow("connecting") << login << true << false << "database_unavailable";
        QTest::addRow("reading") << statement << false << false << "database_unavailable";
        QTest::addRow("writing") << statement << true << false << "outcome_unknown";
        QTest::addRow("stopped connecting") << login << false << true << "cancelled";
        QTest::addRow("stopped reading") << statement << false << true << "cancelled";
        QTest::addRow("stopped writing") << statement << true << true << "outcome_unknown";
    }

    void aSilentDatabaseEndsEveryCall() {
        QFETCH(QByteArray, word);
        QFETCH(bool, writes);
        QFETCH(bool, stopped);
        sandbox::Cluster::shared();
        SilentProxy proxy(word);
        store::Database database(proxy.settings(stopped ? 3600s : 1s));
        std::stop_source stop;
        std::atomic<bool> ended = false;
        Task call(stop.get_token(), [&](const std::stop_token& token) {
            const Thrown thrown = failureOf(
                [&] { writes ? database.write("select 424242", token) : database.read({"select 424242"}, token)[0]; });
            ended = true;
            return thrown.code;
        });
        QTRY_VERIFY_WITH_TIMEOUT(proxy.silent, 120'000);
        if (stopped) {
            stop.request_stop();
        }
        QTRY_VERIFY_WITH_TIMEOUT(ended, 120'000);
        QTEST(call.get(), "code");
        waitForAllWork(); // As the window does when it closes
        QTRY_VERIFY_WITH_TIMEOUT(database.roundTrips() == 0 || proxy.hungUp > 0, 120'000);
    }

    void aWriteIsStillMadeAfterAStop() {
        store::Database database({sandbox::Cluster::shared().url()});
        std::stop_source stop;
        stop.request_stop();
        QCOMPARE(database.write("select 8 as n", stop.get_token()).first().integer("n"), 8);
    }
};

READERDESK_TEST(SilenceTest)

} // namespace readerdesk::testing

#include "silence_test.moc"
