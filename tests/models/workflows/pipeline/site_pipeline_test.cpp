#include "models/core/files.h"
#include "tests/models/workflows/pipeline/scene.h"

#include <QJsonArray>

namespace readerdesk::testing {

class SitePipelineTest : public QObject {
    Q_OBJECT

    struct Recovery {
        sandbox::Reader reader;
        sandbox::Subscription subscription;
        sandbox::Event event;
    };

    /// A reader whose payments failed and who then paid. The event that says so met `fate`.
    static Recovery recover(sandbox::World& world, Fate fate, sandbox::Ago ago = 3 * hour) {
        const sandbox::Reader reader = world.reader();
        const sandbox::Subscription subscription = world.subscribe(reader, 9 * day);
        world.change(subscription, 2 * day, {{"status", "unpaid"}});
        return {reader, subscription, world.change(subscription, ago, {{"status", "active"}}, fate)};
    }

    static void addSites(const QStringList& names) {
        QTest::addColumn<QString>("site");
        for (const QString& name : names) {
            QTest::newRow(qPrintable(name)) << name;
        }
    }

    /// Stripe's own retry gets through.
    static void retry(sandbox::World& world, const sandbox::Event& event) {
        world.deliver(event, minute);
        world.stripe().update(event.id, {{"pending_webhooks", 0}});
    }

private slots:
    void onlyWhatWasLostIsMissing_data() {
        QStringList names = sandbox::Site::names();
        names.removeAll("billing");
        addSites(names);
    }

    void onlyWhatWasLostIsMissing() {
        QFETCH(QString, site);
        Scene scene(site);
        for (int count = 0; count < 4; ++count) {
            recover(scene.world, Fate::Normal, 20 * minute);
        }
        if (scene.world.site().integration.isEmpty()) {
            scene.world.cancel(scene.world.subscribe(scene.world.reader(), 9 * day), 3 * day);
            const QString drafted = scene.world.folder() + "/drafted.toml";
            QCOMPARE(scene.ask({"source", "--draft", drafted}).status, 0);
            scene.world.configure = [drafted](Configuration& settings) { settings.profilePath = drafted; };
        }
        QCOMPARE(scene.ask({"audit"}).status, 0);
        QCOMPARE(scene.ask({"parked"}).status, 0);
        QCOMPARE(scene.ask({"outbox"})["visible"], false);
        const Scene::Reply health = scene.ask({"health"});
        QVERIFY2(health.status == 0 && health["state"] == "healthy", qPrintable(health.text));

        const Recovery lost = recover(scene.world, Fate::Lost);
        const Scene::Reply audit = scene.ask({"audit"});
        QCOMPARE(audit.column("missing", "event_id"), QStringList{lost.event.id});
        QCOMPARE(audit.column("missing", "access"), QStringList{"locked_out"});
        QCOMPARE(audit["provider_total"], 5);
        QCOMPARE(audit["recorded"].toInt() + audit["unlogged"].toInt(), 4);
        for (const QString command : {"audit", "health", "parked", "outbox"}) {
            const QString text = scene.run({command}).text;
            QVERIFY2(!text.contains("outbox") && !text.contains("STRIPE_WEBHOOK_SECRETS"), qPrintable(text));
        }

        for (int count = 0; count < 5; ++count) {
            recover(scene.world, Fate::Lost, 10 * minute);
        }
        QCOMPARE(scene.ask({"health"})["state"], "refusing");
    }

    void anotherEndpointsOutageIsNotOurs_data() { addSites({"cashier", "better-auth", "pay", "supabase-sync"}); }

    void anotherEndpointsOutageIsNotOurs() {
        QFETCH(QString, site);
        Scene scene(site);
        sandbox::StripeSimulator& stripe = scene.world.stripe();
        QJsonObject other = stripe.object(sandbox::StripeSimulator::endpointId);
        other["id"] = "we_other";
        stripe.put(other);
        scene.world.configure = [](Configuration& settings) {
            settings.stripe.webhookEndpoint = sandbox::StripeSimulator::endpointId;
        };
        for (int count = 0; count < 3; ++count) {
            const Recovery fine = recover(scene.world, Fate::Normal, 20 * minute);
            stripe.update(fine.event.id, {{"pending_webhooks", 1}});
            stripe.update(fine.subscription.created.id, {{"pending_webhooks", 1}});
        }
        const Recovery lost = recover(scene.world, Fate::Lost, 20 * minute);
        QCOMPARE(scene.ask({"audit", "--hours", "240"}).column("missing", "event_id"), QStringList{lost.event.id});
        QCOMPARE(scene.ask({"health"})["state"], "healthy");
    }

    void anOvertakenEventLocksNobodyOutAndIsNotToBeResent_data() { addSites({"cashier", "better-auth"}); }

    void anOvertakenEventLocksNobodyOutAndIsNotToBeResent() {
        QFETCH(QString, site);
        Scene scene(site);
        scene.world.cancel(recover(scene.world, Fate::Lost).subscription, hour);
        const QString beforeTheEnding = scene.world.at(2 * hour).toUTC().toString(Qt::ISODate);
        for (const QStringList& range : {QStringList(), QStringList{"--until", beforeTheEnding}}) {
            const Scene::Reply audit = scene.ask(QStringList{"audit"} + range);
            QCOMPARE(audit.column("missing", "access"), QStringList{"no_access"});
            QCOMPARE(audit.column("missing", "remedy"), QStringList{"reconcile"});
        }
    }

    void aFailureIsParkedUntilAnotherAttemptMendsIt_data() { addSites({"dj-stripe", "pay"}); }

    void aFailureIsParkedUntilAnotherAttemptMendsIt() {
        QFETCH(QString, site);
        Scene scene(site);
        const Recovery failed = recover(scene.world, Fate::Raise);
        scene.world.deliver(failed.event, 2 * hour, Fate::Raise);
        const Scene::Reply parked = scene.ask({"parked"});
        QCOMPARE(parked.column("groups", "count"), QStringList{"1"});
        QCOMPARE(parked.column("groups", "next_step"), QStringList{"resend"});
        QCOMPARE(parked["locked_out"], 1);
        QCOMPARE(scene.ask({"audit"}).column("missing", "event_id"), QStringList());
        QCOMPARE(scene.ask({"audit"}).column("no_effect", "event_id"), QStringList{failed.event.id});

        retry(scene.world, failed.event);
        QCOMPARE(scene.ask({"parked"}).status, 0);
        QCOMPARE(scene.ask({"audit"}).status, 0);
        QCOMPARE(scene.ask({"health"})["steps"].toArray(), QJsonArray());
    }

    void aLogThatDropsResendsAsksForAReconciliation() {
        Scene scene("cashier-spatie");
        recover(scene.world, Fate::Raise);
        QCOMPARE(scene.ask({"parked"}).column("groups", "next_step"), QStringList{"reconcile"});
    }

    void failuresThatStripeIsNotToldOfShowInTheRows() {
        Scene scene("better-auth");
        for (int count = 0; count < 3; ++count) {
            recover(scene.world, Fate::Raise, 20 * minute);
        }
        QCOMPARE(scene.ask({"health"})["state"], "not_acting");
        const Scene::Reply audit = scene.ask({"audit"});
        QCOMPARE(audit["unlogged"], 3);
        QCOMPARE(audit["unseen"].toArray(), QJsonArray({"no_effect", "not_emitted", "late"}));
        QCOMPARE(scene.ask({"parked"})["visible"], false);
        QCOMPARE(scene.ask({"health", "--wait-for-ping", "1"}).status, 2);
    }

    void aLoginThatMayNotReadTheLogGetsStripesWordInstead() {
        Scene scene;
        const sandbox::Event lost = scene.world.lapsed(Fate::Lost).event;
        scene.payments(10 * minute, 3, minute);
        scene.login = scene.world.databaseName() + "_narrow";
        scene.world.addLogin(scene.login, "pg_read_all_stats");
        scene.world.db().run("grant select on customers, plans, subscriptions to " + scene.login);
        const Scene::Reply audit = scene.ask({"audit", "--hours", "72"});
        QCOMPARE(audit.column("missing", "event_id"), QStringList{lost.id});
        QVERIFY(audit["note"].toString().startsWith("This login may not read"));
        QVERIFY(scene.ask({"parked"})["summary"].toString().contains("This login may not read"));
        const Scene::Reply health = scene.ask({"health"});
        QVERIFY2(health.status == 0 && health["state"] == "healthy", qPrintable(health.text));
    }

    void anOutageWithoutALogNamesWhoIsStillLockedOut() {
        Scene scene("cashier");
        QList<Recovery> lost;
        for (int count = 0; count < 6; ++count) {
            lost.append(recover(scene.world, Fate::Lost, 3 * hour + count * minute));
        }
        recover(scene.world, Fate::Normal, 3 * hour + 90 * second);
        scene.world.change(lost.first().subscription, hour, {{"cancel_at_period_end", true}});
        const Scene::Reply audit = scene.ask({"audit"});
        QCOMPARE(audit.column("incidents", "missing"), QStringList{"6"});
        QCOMPARE(audit.column("incidents", "outstanding"), QStringList{"5"});
        QCOMPARE(audit.column("incidents", "still_locked_out"), QStringList{"5"});
        QCOMPARE(audit.column("incidents", "not_known"), QStringList{"1"});

        scene.setUp();
        scene.ask({"audit"});
        QCOMPARE(scene.act({"reconcile", lost.last().reader.email}).status, 0);
        const Scene::Reply remembered = scene.ask({"incidents"});
        QCOMPARE(remembered.column("incidents", "locked_out"), QStringList{"5"});
        QCOMPARE(remembered.column("incidents", "still_locked_out"), QStringList{"4"});
    }

    void anIndexedMissThatIsDeliveredLaterStaysOnlyInItsIncident() {
        Scene scene;
        const QString profile = scene.world.folder() + "/no-log.toml";
        writeFile(profile, R"(traits.log = "none"
            queries.webhooks = """select stripe_event_id as event_id, type, payload, created_at as received_at,
                                         'handled'::text as outcome from processor_webhooks where false""")");
        scene.world.configure = [profile](Configuration& settings) { settings.profilePath = profile; };
        QList<sandbox::Event> lost;
        for (int count = 0; count < 6; ++count) {
            lost.append(scene.world.lapsed(Fate::Lost).event);
        }
        scene.world.lapsed(Fate::Normal);
        scene.setUp();
        const QStringList audit = {"audit", "--hours", "72"};
        QCOMPARE(scene.ask(audit).column("missing", "event_id"), sortedIds(lost));
        const Scene::Reply open = scene.ask({"incidents"});
        QCOMPARE(open.column("incidents", "missing"), QStringList{"6"});
        QCOMPARE(open.column("incidents", "still_locked_out"), QStringList{"6"});

        for (const sandbox::Event& event : lost.mid(1)) {
            retry(scene.world, event);
        }
        const Scene::Reply again = scene.ask(audit);
        QCOMPARE(again["from_index"], again["provider_total"]);
        QCOMPARE(again.column("missing", "event_id"), QStringList{lost.first().id});

        retry(scene.world, lost.first());
        QCOMPARE(scene.ask(audit).status, 0);
        const Scene::Reply mended = scene.ask({"incidents"});
        QCOMPARE(mended.status, 0);
        QCOMPARE(mended.column("incidents", "late"), QStringList{"6"});
    }
};

READERDESK_TEST(SitePipelineTest)

} // namespace readerdesk::testing

#include "site_pipeline_test.moc"
