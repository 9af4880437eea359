#include "models/store/postgres/sql.h"
#include "tests/support/publisher.h"

#include <future>

namespace readerdesk::testing {
namespace {

store::Rows selectFrom(store::Database& database, const QString& sql, const std::stop_token& stop = {}) {
    return database.read({sql}, stop).first();
}

constexpr auto someoneSleeps =
    "select count(*) > 0 from pg_stat_activity where wait_event = 'PgSleep' and datname = current_database()";

} // namespace

class DatabaseTest : public QObject {
    Q_OBJECT

private slots:
    void textStaysText_data() {
        QTest::addColumn<QString>("text");
        for (const char* text : {"o'neil", "back\\slash\\", "\\'; drop table plans; --", "{{readers}}", "a\"b,{c}",
                                 "ß日本😀\nline", "", "NULL"}) {
            QTest::addRow("%s", qPrintable(QUrl::toPercentEncoding(text))) << QString(text);
        }
    }

    void textStaysText() {
        QFETCH(QString, text);
        store::Database database({sandbox::Cluster::shared().url()});
        const store::Row row =
            selectFrom(
                database,
                store::expand("select {{one}} as one, to_json({{many}}::text[]) as many, {{json}} as json",
                              {{"one", text}, {"many", QStringList{text, text}}, {"json", QJsonObject{{"key", text}}}}))
                .first();
        QCOMPARE(row.text("one"), text);
        QCOMPARE(row.texts("many"), (QStringList{text, text}));
        QCOMPARE(row.object("json").value("key").toString(), text);
    }

    void timesKeepMicrosecondsAndIgnoreEveryZone() {
        store::Database database({sandbox::Cluster::shared().url()});
        const Instant inTheGap = *parseInstant("2026-03-08T02:30:00.000123Z");
        const store::Row row =
            selectFrom(database, store::expand("select {{t}} as zoned, {{t}}::timestamp as plain", {{"t", inTheGap}}))
                .first();
        QVERIFY(row.instant("zoned") == inTheGap);
        QVERIFY(row.instant("plain") == inTheGap);
    }

    void aReadCannotWrite() {
        Publisher w;
        store::Database database({w.databaseUrl("postgres")});
        QCOMPARE(failureOf([&] { selectFrom(database, "delete from plans returning id"); }).code, "read_only_database");
        QCOMPARE(w.count("plans"), 3);
    }

    void eachBadConnectionNamesItsCause() {
        Publisher w;
        const auto failure = [](const QString& url, const QString& password = {}) {
            return failureOf([&] { store::Database({url, password}).read({"select * from plans"}, {}); });
        };
        const QString guarded = w.databaseUrl(w.addLogin("guarded", "onlooker", "p a'ss;\\word"));
        QCOMPARE(failure(guarded, "p a'ss;\\word").code, "none");
        QCOMPARE(failure(guarded, "hunter2").code, "bad_database_password");
        QVERIFY(!failure(guarded, "hunter2").message.contains("hunter2"));
        QCOMPARE(failure(w.databaseUrl("nobody_at_all")).code, "database_login_refused");
        QCOMPARE(failure(w.cluster().url("postgres", "onlooker")).code, "missing_table");
        QVERIFY(!failure("postgresql://a:hunter2@[oops/db").message.contains("hunter2"));
        w.db().run("revoke select on plans from onlooker");
        QCOMPARE(failure(w.databaseUrl()).code, "missing_privilege");
    }

    void aSlowQueryIsStoppedAndTheNextWorks() {
        store::Database database({.url = sandbox::Cluster::shared().url(), .statementTimeout = 1s});
        QCOMPARE(failureOf([&] { selectFrom(database, "select pg_sleep(600)"); }).code, "database_timeout");
        QCOMPARE(selectFrom(database, "select 7 as n").first().integer("n"), 7);
    }

    void anAbandonedQueryIsCancelledOnTheServer() {
        Publisher w;
        store::Database database({.url = w.databaseUrl(), .statementTimeout = 600s});
        std::stop_source stop;
        auto reading = std::async(std::launch::async, [&] {
            return failureOf([&] { selectFrom(database, "select pg_sleep(600)", stop.get_token()); });
        });
        QVERIFY(becomesTrue(w.db(), someoneSleeps));
        stop.request_stop();
        QCOMPARE(reading.get().code, "cancelled");
        QVERIFY(becomesTrue(w.db(), QString("select not (%1)").arg(someoneSleeps)));
        QCOMPARE(selectFrom(database, "select 7 as n").first().integer("n"), 7);
    }

    void aLockedTableIsNotWaitedForLong() {
        Publisher w;
        store::Database database({w.databaseUrl()});
        w.db().run("begin; lock plans");
        QCOMPARE(failureOf([&] { selectFrom(database, "select * from plans"); }).code, "database_locked");
        w.db().run("rollback");
        QCOMPARE(selectFrom(database, "select * from plans").size(), 3);
    }

    void aServerThatGoesDownDuringAReadIsNamedAndThenFoundAgain() {
        sandbox::Cluster cluster;
        sandbox::Database watcher(cluster.url());
        store::Database database({cluster.url()});
        auto reading = std::async(std::launch::async,
                                  [&] { return failureOf([&] { selectFrom(database, "select pg_sleep(600)"); }); });
        QVERIFY(becomesTrue(watcher, someoneSleeps));
        cluster.stop();
        QCOMPARE(reading.get().code, "database_unavailable");
        cluster.start();
        QCOMPARE(selectFrom(database, "select 7 as n").first().integer("n"), 7);
        cluster.restart();
        QCOMPARE(database.write("select 8 as n").first().integer("n"), 8);
    }
};

READERDESK_TEST(DatabaseTest)

} // namespace readerdesk::testing

#include "database_test.moc"
