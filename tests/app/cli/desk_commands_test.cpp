#include "app/cli/run.h"
#include "models/core/parallel.h"
#include "models/wording/reader/escalation.h"
#include "models/workflows/desk/escalate.h"
#include "tests/support/channel.h"
#include "tests/support/publisher.h"

namespace readerdesk::testing {

/// `note`, `reply`, `escalate` and `escalations`.
class DeskCommandsTest : public QObject {
    Q_OBJECT

    int ask(Publisher& world, Role role, const QStringList& arguments) {
        Configuration configuration = world.configurationFor(world.login(role));
        QString said;
        QTextStream out(&said);
        const int status = cli::run(QStringList{"--json"} + arguments, {&out, &out},
                                    [&](const QString&, const QString&) { return configuration; });
        m_json = QJsonDocument::fromJson(said.toUtf8());
        return status;
    }

    int act(Publisher& world, Role role, const QStringList& arguments, const QString& reason = "ticket 4821") {
        return ask(world, role, arguments + QStringList{"--yes", "--reason", reason});
    }

    static QString payerWithNoAccount(Publisher& world, const QString& email) {
        QString customer = world.stripeCustomer(email);
        world.subscribe({.stripeId = customer}, day);
        return customer;
    }

    QJsonDocument m_json;

private slots:
    void notesAndEscalationsWorkOnEverySite_data() {
        QTest::addColumn<QString>("site");
        for (const QString& site : sandbox::Site::builtIn()) {
            QTest::newRow(qPrintable(site)) << site;
        }
    }

    void notesAndEscalationsWorkOnEverySite() {
        QFETCH(QString, site);
        Publisher world(site);
        const sandbox::Reader reader = world.reader();
        world.subscribe(reader, day);
        const QString customer = world.stripeCustomer("only@example.test");
        QCOMPARE(ask(world, Role::None, {"reply", reader.email}), 0);
        QVERIFY(m_json["text"].toString().contains("Please sign out and in again"));
        QCOMPARE(ask(world, Role::None, {"reply", "nobody@example.test"}), 0);
        QVERIFY(m_json["text"].toString().contains("could not find an account") && m_json["reader_id"].isNull());
        QVERIFY(m_json["notices"][0].toString().contains("knows no reader"));
        QCOMPARE(ask(world, Role::Support, {"note", reader.email, "first"}), 0);
        QCOMPARE(act(world, Role::Support, {"escalate", reader.email}), 0);
        QCOMPARE(act(world, Role::Support, {"escalate", customer}), 0);
        QCOMPARE(ask(world, Role::Support, {"why", reader.email}), 0);
        QCOMPARE(m_json["notes"][0]["text"], "first");
        QVERIFY(m_json["flags"].toArray().contains("escalated"));
        QCOMPARE(ask(world, Role::Support, {"escalations"}), 4);
        QCOMPARE(m_json["open"][0]["email"], reader.email);
        QCOMPARE(m_json["open"][0]["state"], "agrees");
        QCOMPARE(m_json["open"][1]["stripe_customer"], customer);
        QCOMPARE(act(world, Role::Engineer, {"escalate", reader.email, "--close"}), 0);
        QCOMPARE(act(world, Role::Engineer, {"escalate", "only@example.test", "--close"}), 0);
        QCOMPARE(ask(world, Role::Support, {"escalations"}), 0);
    }

    void aNoteIsKeptAsTypedOrRefusedWithItsCause() {
        Publisher world;
        const sandbox::Reader reader = world.reader();
        QCOMPARE(ask(world, Role::None, {"note", reader.email, "too early"}), 3);
        QCOMPARE(ask(world, Role::Support, {"note", reader.email, " O'Neil's \\ <b>{{x}}</b> %1 🙂\r\nline two\n"}), 0);
        QCOMPARE(ask(world, Role::Support, {"note", reader.email, "not", "quoted"}), 0);
        QCOMPARE(ask(world, Role::Support, {"note", reader.email}), 2);
        QCOMPARE(ask(world, Role::Support, {"note", reader.email, " \n"}), 2);
        QCOMPARE(ask(world, Role::Support, {"note", reader.email, QString(2001, 'x')}), 2);
        QCOMPARE(ask(world, Role::Support, {"note", "nobody@example.org", "lost"}), 1);
        QCOMPARE(m_json["error"]["code"], "no_such_reader");
        ask(world, Role::Support, {"why", reader.email});
        QCOMPARE(m_json["notes"].toArray().size(), 2);
        QCOMPARE(m_json["notes"][0]["text"], "not quoted");
        QCOMPARE(m_json["notes"][1]["text"], "O'Neil's \\ <b>{{x}}</b> %1 🙂\nline two");
    }

    void theQueueShowsAFixAndTheAgentSeesTheOutcome() {
        Publisher world;
        const sandbox::Lapse lapse = world.lapsed(Fate::Lost);
        QCOMPARE(ask(world, Role::Support, {"escalate", lapse.reader.email}), 0);
        QCOMPARE(world.count("readerdesk.actions"), 0);
        QCOMPARE(act(world, Role::Support, {"escalate", lapse.reader.email}), 0);
        QVERIFY(m_json["message"].toString().contains("nobody was alerted"));
        QCOMPARE(ask(world, Role::Support, {"escalations"}), 4);
        QCOMPARE(m_json["open"][0]["state"], "still_wrong");

        world.reconcile(lapse.reader);
        QCOMPARE(ask(world, Role::Support, {"escalations"}), 4);
        QCOMPARE(m_json["open"][0]["state"], "fixed");
        QCOMPARE(m_json["open"][0]["verdict_then"]["cause"], "event_missing");
        QCOMPARE(m_json["open"][0]["verdict_now"]["cause"], "healthy");
        world.stripe().clearRequests();
        QCOMPARE(ask(world, Role::Support, {"escalations", "--no-check"}), 4);
        QCOMPARE(m_json["open"][0]["state"], "unverified");
        QVERIFY(world.stripe().requests().isEmpty());

        QCOMPARE(act(world, Role::Engineer, {"escalate", lapse.reader.email, "--close"}, "Restored"), 0);
        QCOMPARE(act(world, Role::Engineer, {"escalate", lapse.reader.email, "--close"}, "Again"), 0);
        QCOMPARE(m_json["closed"], 0);
        ask(world, Role::Support, {"why", lapse.reader.email});
        QCOMPARE(m_json["escalation"]["outcome"], "Restored");
        QVERIFY(!m_json["flags"].toArray().contains("escalated"));
        QCOMPARE(ask(world, Role::Support, {"escalations"}), 0);
        QCOMPARE(m_json["closed"][0]["outcome"], "Restored");
    }

    void severalAtOnceMakeOneEscalationAndOneMaskedAlert() {
        Channel channel;
        Publisher world;
        world.configure = [&](Configuration& settings) { settings.reconcile.alertWebhook = channel.server.url(); };
        const sandbox::Lapse lapse = world.lapsed(Fate::Lost);
        const workflows::DeskCase seen = workflows::lookInto(world.as(Role::Support), lapse.reader.id);
        QList<workflows::Context*> agents;
        while (agents.size() < 6) {
            agents.append(&world.as(Role::Support));
        }
        forEachInParallel(agents.size(), {}, [&](qsizetype index) {
            workflows::escalate(*agents.at(index), seen, {QString("Rang Ada Lovelace, try %1").arg(index % 3)});
        });
        QCOMPARE(world.count("readerdesk.actions where kind = 'escalate'"), 1);
        QCOMPARE(world.count("readerdesk.actions where kind = 'note'"), 2);
        const QString alert = channel.take();
        QVERIFY2(alert.count("escalated " + lapse.reader.stripeId) == 1 && alert.contains("event_missing"),
                 qPrintable(alert));
        const workflows::ReaderReport report = world.lookUp(lapse.reader.id, Role::Support);
        for (const QString& text : {alert, escalationSummary(report.facts, report.verdict, report.timeline, "test")}) {
            QVERIFY2(!text.contains('@') && !text.contains("Lovelace"), qPrintable(text));
        }

        channel.status = 404;
        QCOMPARE(act(world, Role::Support, {"escalate", world.reader().email}), 4);
        QVERIFY(m_json["message"].toString().contains("answered 404"));
        QCOMPARE(world.count("readerdesk.open_escalations"), 2);
    }

    void whatWasWrittenAboutACustomerFollowsThemToAReader() {
        Publisher world;
        for (const bool byLink : {true, false}) {
            const QString email = byLink ? "linked@example.org" : "adopted@example.org";
            const QString customer = payerWithNoAccount(world, email);
            world.stripeCustomer(email);
            QCOMPARE(ask(world, Role::Support, {"note", email, "Has a receipt"}), 0);
            QCOMPARE(act(world, Role::Support, {"escalate", email}), 0);
            QCOMPARE(ask(world, Role::Support, {"why", customer}), 1);
            QCOMPARE(m_json["error"]["code"], "no_such_reader");
            QCOMPARE(m_json["notes"][0]["text"], "Has a receipt");

            const sandbox::Reader reader = world.reader();
            if (byLink) {
                QCOMPARE(act(world, Role::Engineer, {"link", reader.email, customer}), 0);
            } else {
                world.db().run("update customers set processor_customer_id = $2 where id = $1", {reader.id, customer});
            }
            world.reconcile(reader);
            QCOMPARE(act(world, Role::Support, {"escalate", reader.email}), 0);
            QCOMPARE(m_json["already_open"], true);
            ask(world, Role::Support, {"why", reader.email});
            QCOMPARE(m_json["notes"][0]["text"], "Has a receipt");
            QCOMPARE(ask(world, Role::Support, {"escalations"}), 4);
            QCOMPARE(m_json["open"][0]["email"], reader.email);
            QCOMPARE(m_json["open"][0]["state"], "fixed");
            QCOMPARE(act(world, Role::Engineer, {"escalate", reader.email, "--close"}), 0);
            QCOMPARE(world.count("readerdesk.open_escalations"), 0);
        }
    }

    void twoStrangersInOneTicketAreNotTakenForOne() {
        Publisher world;
        payerWithNoAccount(world, "one@example.org");
        payerWithNoAccount(world, "other@example.net");
        QCOMPARE(ask(world, Role::Support, {"note", "one@example.org other@example.net", "whose?"}), 1);
        QCOMPARE(world.count("readerdesk.actions"), 0);
    }

    void anEscalationOutlivesItsReaderAndStripe() {
        Publisher world;
        const sandbox::Reader reader = world.reader();
        const QString customer = payerWithNoAccount(world, "only@example.org");
        QCOMPARE(act(world, Role::Support, {"escalate", reader.email}), 0);
        QCOMPARE(act(world, Role::Support, {"escalate", customer}), 0);
        world.db().run("delete from customers where id = $1", {reader.id});
        world.stripe().fail("/v1", 401);
        QCOMPARE(ask(world, Role::Support, {"escalations"}), 4);
        QCOMPARE(m_json["open"][0]["state"], "unverified");
        QCOMPARE(m_json["open"][1]["state"], "unverified");
        for (const QString& query : {m_json["open"][0]["id"].toString(), customer}) {
            QCOMPARE(act(world, Role::Engineer, {"escalate", query, "--close"}), 0);
        }
        QCOMPARE(world.count("readerdesk.open_escalations"), 0);
    }

    void theDatabaseEnforcesTheRoles() {
        Publisher world;
        const sandbox::Reader reader = world.reader();
        QCOMPARE(act(world, Role::Support, {"escalate", reader.email}), 0);
        const QJsonObject closing{{"ids", QJsonArray{m_json["escalation"]["id"]}}, {"outcome", "done"}};
        const auto refusal = [&](Role role, const QString& function, const QJsonObject& request) {
            return failureOf([&] { world.as(role).store().call(function, request); }).code;
        };
        QCOMPARE(refusal(Role::Support, "close_escalations", closing), "needs_engineer");
        QVERIFY(refusal(Role::None, "record_note", {{"reader_id", reader.id}, {"text", "hello"}}) != "none");
        QCOMPARE(refusal(Role::Support, "record_note", {{"reader_id", "nobody"}, {"text", "hello"}}), "no_such_reader");
        QCOMPARE(refusal(Role::Support, "escalate", {{"reader_id", reader.id}, {"reason", "why"}}), "bad_request");
        QCOMPARE(world.count("readerdesk.actions"), 1);
        QCOMPARE(ask(world, Role::None, {"escalations"}), 3);
    }
};

READERDESK_TEST(DeskCommandsTest)

} // namespace readerdesk::testing

#include "desk_commands_test.moc"
