#include "app/sandbox/bulk.h"
#include "models/workflows/pipeline/audit.h"
#include "tests/models/workflows/pipeline/scene.h"
#include "tests/support/runner.h"

#include <QFile>

namespace readerdesk::testing {

using namespace sandbox;

class AuditTest : public QObject {
    Q_OBJECT

    static QStringList loseInBulk(Scene& scene, int count, Ago oldest, Ago newest) {
        return addEventsInBulk(scene.world, addSubscribersInBulk(scene.world, 3), count, oldest, newest, false);
    }

    static qsizetype listRequests(Scene& scene) {
        const qsizetype count = scene.world.stripe().requests("/v1/events").size();
        scene.world.stripe().clearRequests();
        return count;
    }

private slots:
    void stripesTotalIsMadeOfItsFourParts() {
        Scene scene;
        World& world = scene.world;
        scene.payments(hour, 3, hour);
        QList<Event> lost = scene.payments(5 * hour, 2, second, Fate::Lost);
        scene.payments(10 * second, 1, second, Fate::Lost);
        world.charge(world.reader(), hour);
        const Subscription leaver = world.subscribe(world.reader(), 9 * day);
        world.stripe().setEnabledEvents({"invoice.paid"});
        lost.append(world.cancel(leaver, 2 * hour));

        const Scene::Reply reply = scene.ask({"audit"});
        QCOMPARE(reply.status, 4);
        QCOMPARE(reply["provider_total"], 8);
        QCOMPARE(reply["recorded"], 3);
        QCOMPARE(reply["not_subscribed"], 1);
        QCOMPARE(reply["in_flight"], 1);
        QCOMPARE(reply.column("missing", "event_id"), sortedIds(lost));
        QCOMPARE(reply.column("missing", "remedy"), QStringList({"resend", "stripe_retrying", "stripe_retrying"}));
        QCOMPARE(reply["missing_by_type"], QJsonObject({{"invoice.paid", 2}, {"customer.subscription.deleted", 1}}));
    }

    void aStartedRowCountsOnlyForItsOwnSubscription() {
        Scene scene;
        World& world = scene.world;
        world.subscribe(world.reader(), hour);
        const Subscription swallowed = world.subscribe(world.reader(), hour, {.fate = Fate::Swallow});
        const Subscription erased = world.subscribe(world.reader(), 2 * hour);
        world.db().run("delete from subscriptions where processor_subscription_id = $1", {erased.id});

        const Scene::Reply reply = scene.ask({"audit"});
        QCOMPARE(reply.column("no_effect", "event_id"), QStringList{swallowed.created.id});
        QCOMPARE(reply.column("no_effect", "access"), QStringList{"locked_out"});
    }

    void slicesFindEveryEventOnceThroughBursts() {
        Scene scene;
        QStringList ids = loseInBulk(scene, 1200, 6 * day, hour) + loseInBulk(scene, 350, 3 * day, 3 * day) +
                          loseInBulk(scene, 350, 40 * minute + 2 * second, 40 * minute);
        ids.sort();
        const Scene::Reply reply = scene.ask({"audit", "--hours", "168"});
        QCOMPARE(reply.column("missing", "event_id"), ids);
        QSet<QString> floors;
        for (const LoggedRequest& request : scene.world.stripe().requests("/v1/events")) {
            floors.insert(request.parameter("created[gte]"));
        }
        QVERIFY(floors.size() > 1);
        QVERIFY(listRequests(scene) <= 19 + 21); // The full pages, and a last one for each slice
    }

    void aRepeatReadsOnlyWhatIsNew() {
        Scene scene;
        loseInBulk(scene, 450, 6 * day, hour);
        scene.setUp();
        const Scene::Reply first = scene.ask({"audit", "--hours", "168"});
        QVERIFY(listRequests(scene) >= 5);

        scene.payments(2 * minute, 1, second);
        const Scene::Reply second = scene.ask({"audit", "--hours", "168"});
        QCOMPARE(listRequests(scene), 1);
        QCOMPARE(second["missing"], first["missing"]);
        QCOMPARE(second["recorded"], 1);
        QCOMPARE(second["from_index"], 450);
        QCOMPARE(scene.world.db().value("select count(*) from readerdesk.event_coverage").toInt(), 1);

        QCOMPARE(scene.ask({"audit", "--hours", "168", "--reread"})["from_index"], 0);
    }

    void anInterruptedAuditFailsAndThenResumes() {
        Scene scene;
        loseInBulk(scene, 450, 20 * hour, hour);
        scene.setUp();
        scene.world.stripe().inject({.path = "/v1/events", .after = 2, .shouldRetry = false});
        QCOMPARE(scene.ask({"audit"}).status, 1);

        scene.world.stripe().clearFaults();
        listRequests(scene);
        const Scene::Reply reply = scene.ask({"audit"});
        QCOMPARE(reply["missing"].toArray().size(), 450);
        QVERIFY(reply["from_index"].toInt() >= 199);
        QCOMPARE(listRequests(scene), 4);
    }

    void aCancelledAuditKeepsWhatItRead() {
        Scene scene;
        loseInBulk(scene, 250, 20 * hour, hour);
        scene.setUp();
        std::stop_source stop;
        scene.world.stripe().inject({.kind = Fault::Hang, .path = "/v1/events", .after = 1});
        workflows::Session session(scene.configuration());
        workflows::Context context(session, stop.get_token(), [&](const workflows::Progress& progress) {
            if (progress.done > 0) {
                stop.request_stop();
            }
        });
        QVERIFY_THROWS_EXCEPTION(Failure, workflows::runAudit(context, {}));
        QCOMPARE(scene.world.db().value("select count(*) from readerdesk.stripe_events").toInt(), 100);
    }

    void aListThatGoesInCirclesIsNoAudit() {
        Scene scene;
        loseInBulk(scene, 150, 20 * hour, hour);
        scene.world.stripe().inject({.kind = Fault::SamePage, .path = "/v1/events"});
        QCOMPARE(scene.ask({"audit"}).status, 1);
    }

    void timeThatStripeHasForgottenIsNeverClean() {
        Scene scene;
        scene.payments(hour, 1, hour);
        QCOMPARE(scene.ask({"audit", "--hours", "720"}).status, 0);
        const Scene::Reply reply = scene.ask({"audit", "--hours", "1000"});
        QCOMPARE(reply.status, 4);
        QCOMPARE(reply["complete"], false);

        const QList<Event> old = scene.payments(35 * day, 1, hour, Fate::Raise);
        QCOMPARE(scene.ask({"audit", "--hours", "1000"}).column("no_effect", "event_id"), sortedIds(old));
    }

    void theIndexOutlivesStripesThirtyDays() {
        Scene scene;
        scene.setUp();
        scene.world.db().run(
            "insert into readerdesk.stripe_events values ('evt_old', 'invoice.paid', now() - interval '35 days');"
            "insert into readerdesk.event_coverage values (date_trunc('day', now()) - interval '50 days',"
            "                                              date_trunc('day', now()) - interval '20 days')");
        const Scene::Reply reply = scene.ask({"audit", "--hours", "1000"});
        QCOMPARE(reply["complete"], true);
        QCOMPARE(reply.column("missing", "remedy"), QStringList{"reconcile"});
    }

    void anotherAccountsKeyNeverReachesTheIndex() {
        Scene scene;
        scene.payments(hour, 1, hour);
        scene.setUp();
        for (const QString& key : {scene.world.stripe().otherModeKey(), scene.world.stripe().otherAccountKey()}) {
            scene.key = key;
            QCOMPARE(scene.ask({"audit"}).status, 3);
        }
        Database asEngineer(scene.world.databaseUrl(scene.login));
        QVERIFY_THROWS_EXCEPTION(SqlError, asEngineer.run(R"(select readerdesk.index_events(
            '{"endpoint_id": "we_other", "livemode": false, "events": [], "ranges": [{"since": 1, "until": 2}]}'))"));
        QCOMPARE(scene.world.db().value("select count(*) from readerdesk.event_coverage").toInt(), 0);

        scene.key = scene.world.stripeKey();
        scene.login = Cluster::onlooker;
        QCOMPARE(scene.ask({"audit"}).status, 0);
    }

    void aResolvedMissStaysListedAndNeedsNoAttention() {
        Scene scene;
        const Event lost = scene.payments(hour, 1, hour, Fate::Lost).first();
        scene.setUp();
        QCOMPARE(scene.act({"resolve", lost.id}).status, 0);
        const Scene::Reply reply = scene.ask({"audit"});
        QCOMPARE(reply.status, 0);
        QCOMPARE(reply.column("missing", "resolved"), QStringList{"true"});
    }

    void takesAnyRangeAndExportsIt() {
        Scene scene;
        const QList<Event> lost = scene.payments(hour, 3, day, Fate::Lost);
        const auto at = [&](Ago ago) { return scene.world.at(ago).toOffsetFromUtc(7200).toString(Qt::ISODate); };
        QFile file(scene.world.folder() + "/misses.csv");
        const Scene::Reply reply =
            scene.run({"audit", "--from", at(day + hour), "--until", at(hour), "--export", file.fileName()});
        QVERIFY2(reply.text.contains("1 event never reached the site") && reply.text.contains(lost[1].id),
                 qPrintable(reply.text));
        QVERIFY(file.open(QIODevice::ReadOnly));
        const QByteArray csv = file.readAll();
        QVERIFY(csv.contains(lost[1].id.toUtf8()) && csv.count('\n') == 2);
    }

    void refusesRangesThatMakeNoSense() {
        Scene scene;
        for (const QString options : {"--hours 0", "--hours 99999", "--hours x", "--from yesterday",
                                      "--from 2001-01-01", "--from 2999-01-01", "--hours 2 --from 2026-01-01"}) {
            QCOMPARE(scene.ask(QStringList{"audit"} + options.split(' ')).status, 2);
        }
    }
};

READERDESK_TEST(AuditTest)

} // namespace readerdesk::testing

#include "audit_test.moc"
