#include "tests/models/workflows/pipeline/scene.h"
#include "tests/support/runner.h"

#include <QFile>
#include <QJsonArray>

namespace readerdesk::testing {

using namespace sandbox;

class IncidentsTest : public QObject {
    Q_OBJECT

    /// Six renewals lost from `ago` on, a minute apart.
    static QList<Lapse> outage(World& world, Ago ago) {
        QList<Lapse> lapses;
        for (int index = 0; index < 6; ++index) {
            const sandbox::Reader reader = world.reader();
            const Subscription subscription = world.subscribe(reader, month + ago - index * minute);
            lapses.append({reader, subscription, world.turnPeriod(subscription, Fate::Lost)});
        }
        return lapses;
    }

    static QJsonObject onlyIncident(const Scene::Reply& reply) {
        const QJsonArray incidents = reply["incidents"].toArray();
        return incidents.size() == 1 ? incidents.first().toObject() : QJsonObject();
    }

    static QString iso(World& world, Ago ago) { return isoText(fromUnix(world.unixTime(ago))); }

private slots:
    void aRecoveredOutageShowsWithoutSetup() {
        Scene scene;
        const QList<Lapse> lapses = outage(scene.world, 10 * hour);
        for (const Lapse& lapse : lapses) {
            scene.world.deliver(lapse.event, hour);
        }
        scene.world.deliver(scene.payments(3 * hour, 1, hour, Fate::Lost).first(), 3 * hour - 5 * minute);

        const Scene::Reply reply = scene.ask({"audit"});
        QCOMPARE(reply.status, 0);
        QCOMPARE(reply["shape"], "none");
        QCOMPARE(reply["late_by_type"], QJsonObject({{"customer.subscription.updated", 6}}));
        const QJsonObject incident = onlyIncident(reply);
        QCOMPARE(incident["mended"], true);
        QCOMPARE(incident["locked_out"], 6);
        const QJsonValue first = incident["lockouts"][0];
        QCOMPARE(first["email"], lapses[0].reader.email);
        QCOMPARE(first["locked_out_from"], iso(scene.world, 10 * hour));
        QCOMPARE(first["locked_out_until"], iso(scene.world, hour));
        QCOMPARE(first["minutes"], 540);
        QCOMPARE(first["state"], "event_arrived");
        QVERIFY(scene.run({"audit"}).text.contains("It locked out 6 readers. It is mended."));
        QCOMPARE(scene.ask({"incidents"}).status, 3);
    }

    void nobodyIsSaidToBeLockedOutWhereThePeriodDoesNotCount() {
        Scene scene;
        scene.world.configure = [](Configuration& configuration) { configuration.access = {}; };
        outage(scene.world, 10 * hour);
        const QJsonObject incident = onlyIncident(scene.ask({"audit"}));
        QCOMPARE(incident["lockouts"], QJsonArray());
        QCOMPARE(incident["outstanding"], 6);
        QCOMPARE(incident["mended"], false);
    }

    void anIncidentIsRememberedAndFollowsItsMending() {
        Scene scene;
        const QList<Lapse> lapses = outage(scene.world, 10 * hour);
        scene.world.charge(lapses[0].reader, 10 * hour - minute);
        scene.setUp();
        QCOMPARE(scene.ask({"incidents"})["incidents"], QJsonArray());
        QCOMPARE(onlyIncident(scene.ask({"audit"}))["still_locked_out"], 6);
        scene.ask({"audit", "--from", iso(scene.world, 10 * hour - minute)});

        scene.world.deliver(lapses[0].event, hour);
        scene.world.reconcile(lapses[1].reader);
        scene.act({"resolve", lapses[2].event.id});
        scene.setUp(Role::Support);
        scene.key.clear();
        const Scene::Reply reply = scene.ask({"incidents"});
        QCOMPARE(reply.status, 4);
        const QJsonObject incident = onlyIncident(reply);
        QCOMPARE(incident["late"], 1);
        QCOMPARE(incident["missing"], 5);
        QCOMPARE(incident["outstanding"], 3);
        QCOMPARE(incident["still_locked_out"], 4);
        QCOMPARE(incident["lockouts"][1]["state"], "repaired");
        QVERIFY(incident["lockouts"][2]["locked_out_until"].isNull());
        QCOMPARE(scene.ask({"incidents", "--from", iso(scene.world, 9 * hour)}).status, 0);
    }

    void anIncidentOutlivesStripesThirtyDays() {
        Scene scene;
        World& world = scene.world;
        scene.setUp();
        const QList<Lapse> lapses = outage(world, 40 * day);
        // What an audit of that day left.
        for (const Lapse& lapse : lapses) {
            world.deliver(lapse.event, 39 * day);
            world.turnPeriod(lapse.subscription);
            world.db().run(
                "insert into readerdesk.stripe_events (event_id, type, created, customer_id, "
                "subscription_id, status) values ($1, $2, $3, $4, $5, 'active')",
                {lapse.event.id, lapse.event.type, lapse.event.created, lapse.reader.stripeId, lapse.subscription.id});
        }
        world.db().run("insert into readerdesk.incident_clusters values ($1, $2)",
                       {lapses.first().event.created, lapses.last().event.created.addSecs(1)});

        QFile file(world.folder() + "/sorry.csv");
        QCOMPARE(scene.run({"incidents", "--export", file.fileName()}).status, 0);
        QVERIFY(file.open(QIODevice::ReadOnly));
        const QString csv = file.readAll();
        QCOMPARE(csv.count('\n'), 7);
        const QStringList first = {lapses[0].reader.email, iso(world, 40 * day), iso(world, 39 * day), "1440",
                                   "event_arrived"};
        QVERIFY2(csv.contains(first.join(',')), qPrintable(csv));
    }

    void anEventDroppedAfterARepairNeedsAttentionUntilItIsResolved() {
        Scene scene;
        World& world = scene.world;
        const Lapse lapse = world.lapsed(Fate::Lost);
        scene.setUp();
        scene.world.reconcile(lapse.reader);
        world.deliver(lapse.event, world.justNow() - second);
        QVERIFY(world.outcome(lapse.event).startsWith("ignored"));

        QFile file(world.folder() + "/unheard.csv");
        const Scene::Reply reply = scene.ask({"audit", "--hours", "1", "--export-not-emitted", file.fileName()});
        QCOMPARE(reply.status, 4);
        QCOMPARE(reply.column("not_emitted", "event_id"), QStringList{lapse.event.id});
        QVERIFY(file.open(QIODevice::ReadOnly) && file.readAll().contains(lapse.subscription.id.toUtf8()));
        QVERIFY(scene.run({"audit"}).text.startsWith("1 event's change never reached the outbox"));

        QCOMPARE(scene.act({"resolve", lapse.event.id}).status, 0);
        const Scene::Reply resolved = scene.ask({"audit"});
        QCOMPARE(resolved.status, 0);
        QCOMPARE(resolved.column("not_emitted", "resolved"), QStringList{"true"});
    }

    void aRepairedEventThatNeverArrivesIsFoundOutsideTheRangeAndKept() {
        Scene scene;
        Lapse lapse{scene.world.reader()};
        lapse.subscription = scene.world.subscribe(lapse.reader, month + 2 * day);
        scene.world.change(lapse.subscription, 10 * day, {{"description", "nothing that the site stores"}});
        lapse.event = scene.world.renew(lapse.subscription, Fate::Lost);
        scene.world.lapsed(Fate::Lost);
        scene.setUp();
        scene.world.reconcile(lapse.reader);
        QCOMPARE(scene.ask({"audit"}).column("not_emitted", "event_id"), QStringList{lapse.event.id});
        QCOMPARE(scene.world.db()
                     .value("select count(*) from readerdesk.stripe_events where event_id = $1", {lapse.event.id})
                     .toInt(),
                 1);
    }

    void resolvingEveryFindingDeniesNoLockout() {
        Scene scene;
        const Lapse lapse = scene.world.lapsed(Fate::Lost);
        scene.setUp();
        scene.act({"resolve", lapse.event.id});
        const Scene::Reply reply = scene.run({"audit", "--hours", "168"});
        QCOMPARE(reply.status, 0);
        QVERIFY2(reply.text.startsWith("Every finding has been resolved, but 1 reader is locked out"),
                 qPrintable(reply.text));
    }

    void aLoginWithoutTheLedgerIsToldWhatItCannotSee() {
        Scene scene;
        const Event lost = scene.payments(hour, 1, hour, Fate::Lost).first();
        scene.setUp();
        scene.act({"resolve", lost.id});
        scene.login = Cluster::onlooker;
        const Scene::Reply reply = scene.ask({"audit"});
        QVERIFY(reply["missing"][0]["resolved"].isNull());
        QVERIFY(reply["not_emitted"].isNull());
        QVERIFY(reply["warnings"][0].toString().contains("cannot read our ledger"));
    }

    void supportUsesTheIndexAndCannotWriteIt() {
        Scene scene;
        outage(scene.world, 10 * hour);
        scene.setUp(Role::Support);
        const QString support = scene.login;
        const Scene::Reply first = scene.ask({"audit"});
        QCOMPARE(first["warnings"], QJsonArray());
        QCOMPARE(onlyIncident(first)["locked_out"], 6);
        QCOMPARE(scene.world.count("readerdesk.stripe_events") + scene.world.count("readerdesk.incident_clusters"), 0);
        Database asSupport(scene.world.databaseUrl(support));
        const QJsonObject claim{
            {"endpoint_id", scene.world.db().value("select endpoint_id from readerdesk.settings").toString()},
            {"livemode", false},
            {"events", QJsonArray()},
            {"ranges", QJsonArray{QJsonObject{{"since", 1}, {"until", 2}}}}};
        QVERIFY_THROWS_EXCEPTION(SqlError, asSupport.run("select readerdesk.index_events($1)", {claim}));
        QVERIFY_THROWS_EXCEPTION(SqlError, asSupport.run("select readerdesk.remember_clusters($1)", {claim}));

        scene.setUp();
        scene.ask({"audit"});
        scene.login = support;
        QCOMPARE(scene.ask({"audit"})["from_index"], 6);
    }

    void anIndexThatSupportCouldWriteIsReadAgainOrSaidToBeUnverified() {
        Scene scene;
        const Event lost = scene.payments(hour, 1, hour, Fate::Lost).first();
        scene.setUp();
        scene.world.db().run("insert into readerdesk.event_coverage values (now() - interval '90 days', now(), false)");
        scene.world.db().run("insert into readerdesk.stripe_events (event_id, type, created, verified) values "
                             "($1, 'ping', now() - interval '3 days', false),"
                             "('evt_invented', 'invoice.paid', now() - interval '2 hours', false)",
                             {lost.id});
        for (int round = 0; round < 2; ++round) {
            const Scene::Reply reply = scene.ask({"audit", "--hours", "1000"});
            QCOMPARE(reply.column("missing", "event_id"), QStringList{lost.id});
            QCOMPARE(reply["complete"], true);
            QCOMPARE(reply["unverified"].toArray().size(), 1);
        }
    }
};

READERDESK_TEST(IncidentsTest)

} // namespace readerdesk::testing

#include "incidents_test.moc"
