#include "models/core/parallel.h"
#include "models/store/postgres/sql.h"
#include "tests/support/publisher.h"

#include <QScopeGuard>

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

    void anEndlessTimeIsATime() {
        store::Database database({sandbox::Cluster::shared().url()});
        const store::Row row = selectFrom(database, "select 'infinity'::timestamp as future, now(), "
                                                    "'-infinity'::timestamptz as past, null::timestamp as none")
                                   .first();
        QVERIFY(row.instant("future") > row.instant("now"));
        QVERIFY(row.instant("past") && row.instant("past") < Instant());
        QVERIFY(!row.instant("none"));
    }

    void eachStatementGivesItsOwnRowsInOneTrip() {
        store::Database database({sandbox::Cluster::shared().url()});
        const QList<store::Rows> answers = database.read(
            {"select null::text as a, '' as b, 9007199254740993::numeric as c, true as d", "select 1 where false",
             "select generate_series(1, 3) as n where '{\"a\": 1}'::jsonb ? 'a' -- it's no placeholder"},
            {});
        QCOMPARE(database.roundTrips(), 1);
        QCOMPARE(answers.size(), 3);
        const store::Row& row = answers[0].first();
        QVERIFY(row.isNull("a") && !row.isNull("b") && row.flag("d") && !row.flag("a"));
        QCOMPARE(row.integer("c"), 9007199254740993);
        QVERIFY(answers[1].isEmpty());
        QCOMPARE(answers[2].last().integer("n"), 3);
    }

    void aFailureAfterTheFirstRowsIsNotAShortAnswer() {
        Publisher w;
        store::Database database({w.databaseUrl("postgres")});
        QCOMPARE(failureOf([&] { selectFrom(database, "select 1 / (9000 - n) from generate_series(1, 9000) n"); }).code,
                 "database_error");
        w.db().run("create table once (name text unique deferrable initially deferred)");
        const Thrown atCommit =
            failureOf([&] { database.write("insert into once values ('Ada'), ('Ada') returning 1"); });
        QCOMPARE(atCommit.code, "database_error");
        QVERIFY2(atCommit.message.contains("unique") && !atCommit.message.contains("Ada"),
                 qPrintable(atCommit.message));
    }

    void aFailureDoesNotQuoteAValue() {
        store::Database database({sandbox::Cluster::shared().url()});
        const QString message = failureOf([&] { selectFrom(database, "select 'ada@example.test'::uuid"); }).message;
        QVERIFY2(message.contains("uuid") && !message.contains("ada@"), qPrintable(message));
    }

    void ourFunctionsRefuseInTheirOwnWords() {
        store::Database database({sandbox::Cluster::shared().url()});
        const Thrown refusal = failureOf([&] {
            database.write("do $$ begin raise exception E'No: it is\\nexempt.' using errcode = 'RD001', detail = "
                           "'exempt'; end $$");
        });
        QCOMPARE(refusal.code, "exempt");
        QCOMPARE(refusal.message, "No: it is\nexempt.");
    }

    void onlyThePasswordThatIsHandedOverIsSent() {
        Publisher w;
        const QString guarded = w.databaseUrl(w.addLogin("guarded", "onlooker", "right"));
        const auto codeWith = [&](const QString& password) {
            return failureOf([&] { store::Database({guarded, password}).read({"select 1"}, {}); }).code;
        };
        const auto restore = qScopeGuard([] { qunsetenv("PGPASSWORD"); });
        qputenv("PGPASSWORD", "wrong");
        QCOMPARE(codeWith("right"), "none");
        qputenv("PGPASSWORD", "right");
        QCOMPARE(codeWith({}), "bad_database_password");
    }

    void aRemoteDatabaseWithoutTlsIsRefusedWithTheMend() {
        const QString url = QString("host=db.example.test hostaddr=127.0.0.1 user=postgres port=%1")
                                .arg(sandbox::Cluster::shared().port());
        const Thrown refused = failureOf([&] { store::Database({url}).read({"select 1"}, {}); });
        QCOMPARE(refused.code, "database_tls");
        QVERIFY2(refused.message.contains("sslmode=disable"), qPrintable(refused.message));
        QCOMPARE(store::Database({url + " sslmode=disable"}).read({"select 1"}, {}).size(), 1);
    }

    void noFailureQuotesAPassword_data() {
        QTest::addColumn<QString>("url");
        for (const char* password : {"Zq8v/Lp4w", "4821/Lp4w", "Zq8v@Lp4w", "Zq8v@Lp4w/x", "Zq8v#Lp4w", "Zq8v?Lp4w",
                                     "Zq8v%Lp4w", "Zq8v Lp4w", "/Zq8v", "Zq8v/x?Lp4w", "Zq8v:Lp4w", "Zq8v%2FLp4w"}) {
            QTest::addRow("%s", password) << "postgresql://nobody:" + QString(password) + "@127.0.0.1:PORT/postgres";
        }
        for (const char* words : {"password=Zq8v Lp4w", "password=Zq8v user=Lp4w", "password='Zq8v Lp4w",
                                  "dbname=postgresql://nobody:Zq8v@host/db"}) {
            QTest::addRow("%s", words) << "host=127.0.0.1 port=PORT user=postgres " + QString(words);
        }
        QTest::addRow("in the query") << "postgresql://127.0.0.1:PORT/postgres?password=Zq8v&user=Lp4w";
        QTest::addRow("without a host") << "postgresql://nobody:Zq8v";
    }

    void noFailureQuotesAPassword() {
        QFETCH(QString, url);
        url.replace("PORT", QString::number(sandbox::Cluster::shared().port()));
        // Whatever libpq takes for the host, it stays on this machine.
        const auto restore = qScopeGuard([] { qunsetenv("PGHOSTADDR"); });
        qputenv("PGHOSTADDR", "127.0.0.1");
        const Thrown failure = failureOf([&] { store::Database({url}).read({"select 1"}, {}); });
        QVERIFY(failure.code != "none");
        for (const char* part : {"Zq8v", "Lp4w", "4821"}) {
            QVERIFY2(!failure.message.contains(part), qPrintable(failure.message));
        }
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
        Task reading({}, [&](const std::stop_token& /*own*/) {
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
        Task reading({}, [&](const std::stop_token& /*own*/) {
            return failureOf([&] { selectFrom(database, "select pg_sleep(600)"); });
        });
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
