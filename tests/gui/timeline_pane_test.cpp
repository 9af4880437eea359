#include "models/core/files.h"
#include "models/items/timeline_model.h"
#include "models/store/postgres/sql.h"
#include "models/wording/times.h"
#include "tests/gui/console.h"
#include "ui/widgets/table_view.h"

#include <QJsonArray>
#include <QTabWidget>

using namespace readerdesk;
using namespace readerdesk::testing;
using sandbox::Fate;

class TimelinePaneTest : public QObject {
    Q_OBJECT

    static QJsonObject firstOutboxRow(const QJsonObject& timeline) {
        return timeline["entries"][0]["outbox"].toObject();
    }

private slots:
    void datesInsideSentencesFollowTheUtcSwitch() {
        Console console;
        const auto reader = console.world.reader();
        const auto subscription = console.world.subscribe(reader, 2 * sandbox::day);
        // The tests run in New York, where this is still the day before.
        const Instant end = std::chrono::floor<std::chrono::days>(fromDateTime(console.world.now())) + 40 * 24h + 2h;
        console.world.change(subscription, sandbox::day, {{"current_period_end", toUnix(end)}});
        const QString local = "Extended Digital monthly until " + dayText(end, Zone::Local);
        const QString utc = "Extended Digital monthly until " + dayText(end, Zone::Utc);
        QVERIFY(local != utc);

        console.open(Role::None);
        console.search(reader.email);
        EVENTUALLY_SHOWS(console.page(), "The site and Stripe agree");
        console.clickRow("timeline", 0);
        console.clickRow("timeline", 1);
        EVENTUALLY_SHOWS(console.get("timeline"), local);
        EVENTUALLY_SHOWS(console.get("entryDetails"), local);
        console.click("timelineUtc");
        for (const char* name : {"timeline", "entryDetails"}) {
            EVENTUALLY_SHOWS(console.get(name), utc);
            QVERIFY(!textIn(console.get(name)).contains(local));
        }
    }

    void aSiteWithoutALogSaysSoOnce() {
        Console console("cashier");
        const auto reader = console.world.reader();
        const auto subscription = console.world.subscribe(reader, 9 * sandbox::day);
        console.world.invoice(subscription, 9 * sandbox::day);
        console.open(Role::None);
        const auto timesSaid = [&] { return textIn(console.page()).count("do not show which of Stripe's events"); };
        console.search(reader.email);
        EVENTUALLY_SHOWS(console.get("timeline"), "delivered");
        QCOMPARE(timesSaid(), 1);
        console.screenshot("timeline-without-log");

        console.world.change(subscription, 2 * sandbox::day, {{"status", "past_due"}});
        console.world.change(subscription, 3 * sandbox::hour, {{"status", "active"}}, Fate::Lost);
        console.search(reader.id);
        EVENTUALLY_SHOWS(console.get("timeline"), "not delivered");
        QCOMPARE(timesSaid(), 1);
        QVERIFY2(!textIn(console.page()).contains(QRegularExpression("[Oo]utbox|never|Arrived")),
                 qPrintable(textIn(console.page())));
        console.screenshot("timeline-undelivered");
    }

    void keepsItsSelectionWhenCheckedAgain() {
        Console console;
        const auto lapse = console.world.lapsed(Fate::Normal);
        console.open(Role::None);
        console.search(lapse.reader.email);
        EVENTUALLY_SHOWS(console.page(), "The site and Stripe agree");
        auto* table = console.get<ui::TableView>("timeline");
        console.clickRow("timeline", 0);
        const int before = table->model()->rowCount();
        QTest::keyClick(table, Qt::Key_Down, Qt::ShiftModifier);
        console.world.invoice(lapse.subscription, sandbox::day);
        Console::press(Qt::Key_F5);
        EVENTUALLY(table->model()->rowCount() == before + 1);
        QCOMPARE(table->selectedRows(), (QList{1, 2}));
    }

    void aRenewalIsOneLineThatOpensByKeyboardDownToItsPayload() {
        Console console;
        const auto lapse = console.world.lapsed(Fate::Normal);
        console.open(Role::Support);
        console.search(lapse.reader.email);
        EVENTUALLY_SHOWS(console.page(), "The site and Stripe agree");
        const auto lines = [&] { return textIn(console.get("timeline")).split('\n'); };
        QCOMPARE(lines().size(), 2);
        QVERIFY2(lines()[0].contains(QRegularExpression(R"(Renewed Digital .*, and paid \$9.00)")),
                 qPrintable(lines()[0]));
        QVERIFY(lines()[1].contains("Subscribed"));

        Console::press(Qt::CTRL | Qt::Key_T);
        Console::press(Qt::Key_Right);
        QCOMPARE(lines().size(), 5);
        Console::press(Qt::Key_Down);
        QVERIFY(textIn(console.get("entryDetails")).contains("invoice.paid"));
        Console::press(Qt::Key_Left);
        QCOMPARE(lines().size(), 2);
        QVERIFY(textIn(console.get("entryDetails")).contains(lapse.event.id));

        console.get<QTabWidget>("entryDetails")->setCurrentIndex(1);
        EVENTUALLY_SHOWS(console.get("payloadTree"), lapse.event.id);
        console.screenshot("timeline-payload");
    }

    void showsTheOutboxRowsFields() {
        Console console;
        const auto reader = console.world.reader();
        console.world.subscribe(reader, sandbox::day);
        console.world.db().run("update outbox_events set published_at = null, attempts = 7");
        QJsonObject row = firstOutboxRow(console.run(Role::None, {"timeline", reader.email}));
        QCOMPARE(row["type"].toString(), "billing.subscription.started");
        QCOMPARE(row["subject"].toString(), console.world.db().value("select id::text from subscriptions").toString());
        QCOMPARE(instantFromJson(row["time"]), fromDateTime(console.world.at(sandbox::day)));
        QCOMPARE(row["published"], QJsonValue(false));
        QCOMPARE(row["attempts"].toInt(), 7);

        console.open(Role::None);
        console.search(reader.email);
        EVENTUALLY_SHOWS(console.page(), "The site and Stripe agree");
        console.clickRow("timeline", 0);
        EVENTUALLY_SHOWS(console.get("entryDetails"), "Subject\n" + row["subject"].toString());
        EVENTUALLY_SHOWS(console.get("entryDetails"), "Published\nnot published\nAttempts\n7");
        console.screenshot("timeline-outbox");

        console.world.db().run("update outbox_events set published_at = '2026-03-08 02:30:05'");
        row = firstOutboxRow(console.run(Role::None, {"timeline", reader.email}));
        QCOMPARE(row["published_at"].toString(), "2026-03-08T02:30:05Z");
        console.click("timelineUtc");
        Console::press(Qt::Key_F5);
        EVENTUALLY_SHOWS(console.get("entryDetails"), "Published\n8 Mar 2026 02:30:05 UTC");
    }

    void whatAProfileLeavesOutIsNotKnown() {
        Console console;
        const auto reader = console.world.reader();
        console.world.subscribe(reader, sandbox::day);
        const QString path = console.world.folder() + "/profile.toml";
        writeFile(path,
                  store::resourceText("profiles/billing/profile.toml").remove("published_at, attempts,").toUtf8());
        console.open(Role::None, {.after = QString("[source]\nprofile = '%1'\n").arg(path)});
        console.search(reader.email);
        EVENTUALLY_SHOWS(console.page(), "The site and Stripe agree");
        console.clickRow("timeline", 0);
        EVENTUALLY_SHOWS(console.get("entryDetails"), "Published\nnot known\nAttempts\nnot known");
    }

    void saysThatAnUnlinkEndedAccess() {
        Console console;
        const auto reader = console.world.reader();
        const QString other = console.world.stripeCustomer(reader.email);
        const auto subscription = console.world.subscribe({.stripeId = other}, 3 * sandbox::day);
        for (const QStringList& command :
             {QStringList{"link", reader.email, other}, {"reconcile", reader.email}, {"unlink", reader.email, other}}) {
            QVERIFY(!console.run(Role::Engineer, command + QStringList{"--yes", "--reason", "x"}).contains("error"));
        }
        console.open(Role::Support);
        console.search(reader.email);
        EVENTUALLY_SHOWS(console.get("timeline"), "which ended access");
        console.clickRow("timeline", 0);
        EVENTUALLY_SHOWS(console.page(), "Ended access to Digital monthly: its Stripe customer was unlinked");
        console.showPage("activity");
        EVENTUALLY_SHOWS(console.get("activityDetails"),
                         subscription.id + ": Access ended, because its Stripe customer was unlinked");
        console.screenshot("activity-unlink");
    }

    void aRunStartedByHandIsNotCalledScheduled() {
        Console console;
        const auto lapse = console.world.lapsed(Fate::Lost);
        console.run(Role::Engineer, {"reconcile", "--all", "--yes", "--reason", "After the outage"});
        console.open(Role::Support);
        console.search(lapse.reader.email);
        EVENTUALLY_SHOWS(console.page(), "Reconciled by test_engineer in a run over many: 1 change");
        QVERIFY(!textIn(console.page()).contains("scheduled", Qt::CaseInsensitive));
        EVENTUALLY_SHOWS(console.showPage("activity"), "test_engineer | Reconciled many readers");
        EVENTUALLY_SHOWS(console.get("activityDetails"), lapse.subscription.id + ": Access extended");
        QVERIFY(!textIn(console.page()).contains("scheduled", Qt::CaseInsensitive));
    }
};

READERDESK_TEST(TimelinePaneTest)
#include "timeline_pane_test.moc"
