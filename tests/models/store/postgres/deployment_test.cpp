#include "models/core/parallel.h"
#include "tests/support/publisher.h"

#include <QProcess>
#include <QTcpServer>

namespace readerdesk::testing {
namespace {

QByteArray contentOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

void putFile(const QString& path, const QString& text) {
    QFile file(path);
    QVERIFY(file.open(QIODevice::WriteOnly));
    file.write(text.toUtf8());
}

/// Makes NAME.crt and NAME.key for the host 127.0.0.1.
bool makeCertificate(const QString& name) {
    return QProcess::execute("openssl", {"req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1",
                                         "-nodes", "-days", "2", "-subj", "/CN=127.0.0.1", "-keyout", name + ".key",
                                         "-out", name + ".crt"}) == 0;
}

quint16 unusedPort() {
    QTcpServer probe;
    probe.listen(QHostAddress::LocalHost);
    return probe.serverPort();
}

} // namespace

class DeploymentTest : public QObject {
    Q_OBJECT

private slots:
    void aRestartDuringARepairLeavesNeitherRowNorLedger() {
        sandbox::Cluster cluster;
        Publisher w(cluster);
        const auto lapse = w.lapsed(Fate::Raise);
        workflows::Context& engineer = w.as(Role::Engineer);
        const auto before = w.stored(lapse.subscription);
        // By the time of the touch, the subscription's row and its ledger row have been written.
        w.db().run("create function stall() returns trigger language plpgsql as $$ begin perform pg_sleep(600); return "
                   "new; end $$;"
                   "create trigger stall before insert on readerdesk.reconciliation_touches execute function stall()");
        const auto repair = [&] { workflows::reconcileReader(engineer, lapse.reader.id, approved); };
        Task writing({}, [&](const std::stop_token& /*stop*/) { return failureOf(repair); });
        QVERIFY(becomesTrue(w.db(), "select count(*) > 0 from pg_stat_activity where wait_event = 'PgSleep'"));
        cluster.restart();
        QCOMPARE(writing.get().code, "outcome_unknown");
        QVERIFY(w.stored(lapse.subscription) == before);
        QCOMPARE(w.count("readerdesk.entitlement_changes"), 0);

        w.db().run("drop function stall cascade");
        QCOMPARE(failureOf(repair).code, "none");
        QCOMPARE(w.count("readerdesk.entitlement_changes"), 1);
    }

    void aReplicaReadsAndRefusesToWrite() {
        sandbox::Cluster primary;
        Publisher w(primary);
        const auto lapse = w.lapsed(Fate::Raise);
        const QString engineer = w.login(Role::Engineer);
        const sandbox::Cluster replica({.replicaOf = &primary});
        w.configure = [&](Configuration& c) { c.database.url = replica.url(w.databaseName(), engineer); };
        QCOMPARE(w.why(lapse.reader), "event_failed/reconcile");
        QCOMPARE(failureOf([&] { w.reconcile(lapse.reader); }).code, "read_only_database");
    }

    void verifyFullTrustsOnlyTheRightCertificate() {
        sandbox::Cluster cluster;
        const QTemporaryDir folder;
        QVERIFY(makeCertificate(folder.filePath("ours")) && makeCertificate(folder.filePath("other")));
        cluster.configure(
            {{"ssl", "on"},
             {"ssl_cert_file", cluster.addServerFile("server.crt", contentOf(folder.filePath("ours.crt")))},
             {"ssl_key_file", cluster.addServerFile("server.key", contentOf(folder.filePath("ours.key")))}});
        cluster.restart();
        Publisher w(cluster);
        const auto lapse = w.lapsed(Fate::Normal);
        QString trusted = "ours.crt";
        w.configure = [&](Configuration& c) {
            c.database.url =
                c.database.url.section('?', 0, 0) + "?sslmode=verify-full&sslrootcert=" + folder.filePath(trusted);
        };
        QCOMPARE(w.why(lapse.reader), "healthy/none");
        trusted = "other.crt";
        QCOMPARE(failureOf([&] { w.why(lapse.reader); }).code, "database_tls");

        const auto says = [&](const QString& options, const QString& words) {
            store::Database database(
                {QString("host=127.0.0.1 user=postgres port=%1 %2").arg(cluster.port()).arg(options)});
            const QString message = failureOf([&] { database.read({"select 1"}, {}); }).message;
            QVERIFY2(message.contains(words), qPrintable(options + ": " + message));
        };
        const QString verified = "sslmode=verify-full sslrootcert=" + folder.path();
        says(verified + "/other.crt", "not signed by the authority in sslrootcert");
        says(verified + "/absent.crt", "no readable root certificate");
        says(verified + "/ours.crt host=db.example.test hostaddr=127.0.0.1", "for another host name");
        says("sslmode=verify_full", "For sslmode, use");
        cluster.addServerFile("pg_hba.conf", "host all banned all reject\nhostssl all carded all cert\n"
                                             "hostssl all all all trust\n");
        cluster.configure({{"ssl_ca_file", "server.crt"}});
        cluster.restart();
        says("sslmode=disable", "change it to require");
        says("user=banned", "administrator must allow");
        says("user=carded", "wants a client certificate");

        store::Database remote(
            {QString("host=db.example.test hostaddr=127.0.0.1 user=postgres port=%1").arg(cluster.port())});
        QVERIFY(remote.read({"select ssl from pg_stat_ssl where pid = pg_backend_pid()"}, {})[0][0].flag("ssl"));
    }

    void everythingPassesThroughPgbouncerAndLeavesItsSessionsAsTheyWere() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Raise);
        const QString engineer = w.login(Role::Engineer);
        w.db().run("alter database " + w.databaseName() + " set statement_timeout = '1h'");
        const QTemporaryDir folder;
        const QString port = QString::number(unusedPort());
        QFile::setPermissions(folder.path(), QFile::permissions(folder.path()) | QFile::ReadOther | QFile::ExeOther);
        putFile(folder.filePath("users"), QString("\"%1\" \"\"\n\"postgres\" \"\"\n").arg(engineer));
        putFile(folder.filePath("ini"),
                QString("[databases]\n* = host=127.0.0.1 port=%1\n[pgbouncer]\nlisten_addr = 127.0.0.1\n"
                        "listen_port = %2\nunix_socket_dir =\nauth_type = trust\nauth_file = %3\npool_mode = "
                        "transaction\ndefault_pool_size = 1\n")
                    .arg(QString::number(w.cluster().port()), port, folder.filePath("users")));
        QProcess pgbouncer;
        const bool isRoot = QFileInfo(folder.path()).ownerId() == 0;
        pgbouncer.start("/usr/sbin/pgbouncer", (isRoot ? QStringList{"-u", "nobody"} : QStringList())
                                                   << folder.filePath("ini"));
        const auto ending = qScopeGuard([&] {
            pgbouncer.kill();
            pgbouncer.waitForFinished();
        });
        w.configure = [&](Configuration& c) {
            c.database.url.replace(QString(":%1/").arg(w.cluster().port()), ':' + port + '/');
        };

        QTRY_COMPARE_WITH_TIMEOUT(failureOf([&] { w.why(lapse.reader, Role::Engineer); }).code, "none", 60'000);
        w.setUp(true);
        QCOMPARE(outline(w.reconcile(lapse.reader).comparison), "extend");
        QCOMPARE(w.why(lapse.reader, Role::Engineer), "healthy/none");
        for (const QString& login : {engineer, QString("postgres")}) {
            sandbox::Database next(w.configurationFor(login).database.url);
            QCOMPARE(
                next.value("select current_setting('statement_timeout') || current_setting('transaction_read_only')"),
                "1hoff");
        }
    }
};

READERDESK_TEST(DeploymentTest)

} // namespace readerdesk::testing

#include "deployment_test.moc"
