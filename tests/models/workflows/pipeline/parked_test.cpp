#include "models/workflows/pipeline/outbox.h"
#include "models/workflows/pipeline/parked.h"
#include "tests/models/workflows/pipeline/scene.h"
#include "tests/support/runner.h"

#include <QFile>
#include <QJsonDocument>

namespace readerdesk::testing {

using namespace sandbox;

class ParkedTest : public QObject {
    Q_OBJECT

    static Event park(Scene& scene, const std::optional<QString>& error) {
        Event event = scene.payments(hour, 1, hour, Fate::Lost).first();
        scene.world.billing().store(event.payload, event.created, error);
        return event;
    }

private slots:
    void groupsSortByWhoIsLockedOut() {
        Scene scene;
        World& world = scene.world;
        for (int count = 0; count < 4; ++count) {
            park(scene, QString("failed:Tax::Missing: no rate %1 on in_%1Abcdefg").arg(count));
        }
        world.lapsed(Fate::Raise);
        const Lapse twice = world.lapsed(Fate::Raise);
        world.change(twice.subscription, day, {{"cancel_at_period_end", true}}, Fate::Raise);
        const Lapse left = world.lapsed(Fate::Raise);
        world.cancel(left.subscription, day, Fate::Raise);

        const Scene::Reply reply = scene.ask({"parked"});
        QCOMPARE(reply.status, 4);
        const QJsonValue deadlocks = reply["groups"][0];
        QCOMPARE(deadlocks["count"], 5);
        QCOMPARE(deadlocks["readers"], 3);
        QCOMPARE(deadlocks["locked_out"], 2);
        QCOMPARE(deadlocks["types"], QJsonArray({"customer.subscription.updated", "customer.subscription.deleted"}));
        QCOMPARE(deadlocks["api_versions"].toArray().size(), 1);
        QCOMPARE(reply["groups"][1]["signature"], "Tax::Missing: no rate <n> on in_<id>");
        QCOMPARE(reply["groups"][1]["locked_out"], 0);
        QVERIFY(world.stripe().requests().isEmpty());
    }

    void harmlessIgnoresStayOutUnlessAskedFor() {
        Scene scene;
        World& world = scene.world;
        park(scene, "ignored: stale_delivery");
        const Event applied = scene.payments(hour, 1, hour).first();
        world.db().run("update processor_webhooks set error = 'ignored:duplicate_delivery' where stripe_event_id = $1",
                       {applied.id});
        QCOMPARE(scene.ask({"parked"}).status, 0);
        QCOMPARE(scene.ask({"parked", "--harmless"})["total"], 2);
        QCOMPARE(scene.ask({"parked", "--harmless"}).status, 0);

        park(scene, "ignored:duplicate_delivery");
        park(scene, "ignored:a_reason_from_the_future");
        world.stripe().setEnabledEvents({"*"});
        world.refund(world.charge(world.reader(), hour).objectId, minute);
        QCOMPARE(scene.ask({"parked"}).column("groups", "signature"),
                 QStringList({"a_reason_from_the_future", "duplicate_delivery", "unhandled_event_type: charge.refunded",
                              "unhandled_event_type: charge.succeeded"}));
    }

    void aLaterEventOrARepairMakesARowHarmless() {
        Scene scene;
        const Lapse overtaken = scene.world.lapsed(Fate::Raise);
        const Lapse repaired = scene.world.lapsed(Fate::Raise);
        scene.world.lapsed(Fate::Raise);
        scene.world.change(overtaken.subscription, day, {{"cancel_at_period_end", true}});
        scene.setUp();
        QCOMPARE(scene.act({"reconcile", repaired.reader.email}).status, 0);

        workflows::Context& context = scene.world.asLogin(scene.login);
        const ParkedGroup group = workflows::readParkedQueue(context, {}).groups.first();
        QCOMPARE(group.readers.lockedOut, 1);
        for (const TracedEvent& row : group.rows) {
            QCOMPARE(row.mend == Mend::LaterEvent, row.event.id == overtaken.event.id);
            QCOMPARE(row.mend == Mend::Repair, row.event.id == repaired.event.id);
        }
    }

    void oddPayloadsHideNothing() {
        Scene scene;
        for (const QString payload :
             {"[]", "7", "null", R"({"created": 1e30, "data": {"object": "x"}})",
              R"({"created": "2026-01-02T03:04:05.678Z", "related_object": {"id": "cus_x"}})"}) {
            scene.world.db().run(
                "update processor_webhooks set payload = $1::jsonb, type = 'customer.subscription.created' "
                "where stripe_event_id = $2",
                {payload, park(scene, "failed:" + QString(100'000, 'x')).id});
        }
        const Scene::Reply reply = scene.ask({"parked"});
        QCOMPARE(reply.column("groups", "count"), QStringList{"5"});
        QVERIFY(scene.ask({"health"}).json.contains("state"));
    }

    void browsingPagesThroughRowsOfOneInstant() {
        Scene scene;
        const QStringList failed = sortedIds(scene.payments(hour, 7, 0 * second, Fate::Raise));
        scene.payments(2 * hour, 2, hour);
        workflows::Context& context = scene.world.asLogin(scene.login);
        const auto browse = [&](std::optional<store::RowFilter> filter) {
            QStringList ids;
            while (filter) {
                const workflows::RowPage page = workflows::browseRows(context, *filter, 3);
                for (const TracedEvent& row : page.rows) {
                    ids.append(row.event.id);
                }
                filter = page.next;
            }
            ids.sort();
            return ids;
        };
        QCOMPARE(browse(store::RowFilter{}).size(), 10);
        QCOMPARE(browse(store::RowFilter{.outcome = Outcome::Failed}), failed);
        QCOMPARE(browse(store::RowFilter{.type = "INVOICE"}).size(), 9);
        QCOMPARE(browse(store::RowFilter{.type = failed[2]}), QStringList{failed[2]});
        QCOMPARE(browse(store::RowFilter{.type = "%'"}).size(), 0);
        QCOMPARE(browse(store::RowFilter{.from = fromUnix(scene.world.unixTime(90 * minute))}), failed);
    }

    void resolvingNeedsSetupAnEngineerAndAReason() {
        Scene scene;
        const Event event = park(scene, std::nullopt);
        QCOMPARE(scene.ask({"resolve", event.id}).column("results", "result"), QStringList{"preview"});
        QCOMPARE(scene.act({"resolve", event.id})["error"]["code"], "not_set_up");
        scene.setUp(Role::Support);
        QCOMPARE(scene.act({"resolve", event.id})["error"]["code"], "needs_engineer");
        scene.setUp(Role::Engineer);
        QCOMPARE(scene.ask({"resolve", event.id, "--yes"}).status, 2);
        QCOMPARE(scene.act({"resolve", "cus_123"}).status, 2);
        QCOMPARE(scene.act({"resolve"}).status, 2);
        QCOMPARE(scene.ask({"parked"})["total"], 1);
    }

    void resolvingIsRecordedOnceAndLeavesBillingAlone() {
        Scene scene;
        const Lapse lapse = scene.world.lapsed(Fate::Raise);
        scene.setUp();
        const QString before = scene.world.fingerprint("processor_webhooks");
        QVERIFY(scene.run({"resolve", lapse.event.id}).text.contains("1 reader is locked out"));
        const QString link = "https://dashboard.stripe.com/test/events/" + lapse.event.id;
        QCOMPARE(scene.act({"resolve", link, lapse.event.id}).column("results", "result"), QStringList{"recorded"});
        QCOMPARE(scene.act({"resolve", link}).column("results", "result"), QStringList{"already_resolved"});

        QCOMPARE(scene.world.db().column("select reader_id from readerdesk.actions where kind = 'resolve'"),
                 QStringList{lapse.reader.id});
        QCOMPARE(scene.world.fingerprint("processor_webhooks"), before);
        QCOMPARE(scene.ask({"parked"}).status, 0);
        QCOMPARE(scene.ask({"parked", "--resolved"})["total"], 1);
        QCOMPARE(scene.ask({"parked"})["locked_out"], 1);
        QVERIFY(scene.run({"audit", "--hours", "168"}).text.contains("1 of their readers is locked out now"));

        QCOMPARE(scene.ask({"reopen", link}).column("results", "result"), QStringList{"preview"});
        QCOMPARE(scene.act({"reopen", link}).column("results", "result"), QStringList{"recorded"});
        QCOMPARE(scene.ask({"parked"}).status, 4);
        QCOMPARE(scene.act({"reopen", link}).column("results", "result"), QStringList{"not_resolved"});
        QCOMPARE(scene.act({"resolve", link}).column("results", "result"), QStringList{"recorded"});
        QCOMPARE(scene.ask({"parked"}).status, 0);
    }

    void anIdThatNobodyKnowsIsResolvedOnlyWhenAskedFor() {
        Scene scene;
        const Event forgotten = scene.payments(40 * day, 1, hour, Fate::Lost).first();
        const Event parked = park(scene, std::nullopt);
        scene.setUp();
        QCOMPARE(scene.ask({"resolve", forgotten.id}).column("results", "result"), QStringList{"unknown"});
        const Scene::Reply refused = scene.act({"resolve", parked.id, forgotten.id});
        QCOMPARE(refused.status, 3);
        QCOMPARE(refused["error"]["code"], "unknown_event");
        QCOMPARE(scene.world.count("readerdesk.actions"), 0);
        QCOMPARE(scene.act({"resolve", forgotten.id, "--unknown"}).column("results", "result"),
                 QStringList{"recorded"});
    }

    void aResolvedEventThatArrivesOrFailsAgainIsParkedAgain() {
        Scene scene;
        const Lapse lapse = scene.world.lapsed(Fate::Lost);
        scene.setUp();
        QCOMPARE(scene.act({"resolve", lapse.event.id}).status, 0);
        scene.world.deliver(lapse.event, hour, Fate::Raise);
        QCOMPARE(scene.ask({"parked"})["total"], 1);
        QCOMPARE(scene.act({"resolve", lapse.event.id}).status, 0);
        QCOMPARE(scene.ask({"parked"})["total"], 0);
        scene.world.db().run("update processor_webhooks set processed_at = processed_at + interval '1 minute'");
        QCOMPARE(scene.ask({"parked"})["total"], 1);
    }

    void resolvingTheRepairedLeavesOutWhoeverIsLockedOut() {
        Scene scene;
        World& world = scene.world;
        const Lapse repaired = world.lapsed(Fate::Raise);
        const Lapse lapsedAgain = world.lapsed(Fate::Raise);
        world.lapsed(Fate::Raise);
        scene.setUp();
        scene.act({"reconcile", repaired.reader.email});
        scene.act({"reconcile", lapsedAgain.reader.email});
        world.db().run("update subscriptions set current_period_end = now() where processor_subscription_id = $1",
                       {lapsedAgain.subscription.id});
        QCOMPARE(scene.ask({"parked"})["repaired"], 1);
        QCOMPARE(scene.act({"resolve", "--repaired", repaired.event.id}).status, 2);

        const Scene::Reply reply = scene.act({"resolve", "--repaired"});
        QCOMPARE(reply.status, 4);
        QCOMPARE(reply.column("results", "result"), QStringList({"left_out", "recorded"}));
        QVERIFY(reply["summary"].toString().contains(lapsedAgain.reader.email));
        QCOMPARE(world.db().column("select subject from readerdesk.actions where kind = 'resolve'"),
                 QStringList{repaired.event.id});
    }

    void resolvingTheRepairedRowsLeavesWhatTheOutboxNeverHeardOpen() {
        Scene scene;
        const Lapse lapse = scene.world.lapsed(Fate::Raise);
        scene.setUp();
        scene.act({"reconcile", lapse.reader.email});
        QVERIFY(scene.act({"resolve", "--repaired"})["summary"].toString().contains("stays open under Not emitted"));
        QCOMPARE(scene.ask({"parked"}).status, 0);
        const Scene::Reply open = scene.ask({"audit", "--hours", "72"});
        QCOMPARE(open.column("no_effect", "resolved"), QStringList{"true"});
        QCOMPARE(open.column("not_emitted", "resolved"), QStringList{"false"});
        QCOMPARE(open.status, 4);

        QCOMPARE(scene.act({"resolve", lapse.event.id}).column("results", "result"), QStringList{"recorded"});
        QCOMPARE(scene.ask({"audit", "--hours", "72"}).status, 0);
        QCOMPARE(scene.act({"resolve", lapse.event.id}).column("results", "result"), QStringList{"already_resolved"});
    }

    void aPayersRenewalOnACanceledRowIsParkedUntilStripeEndsItToo() {
        Scene scene;
        const Subscription subscription = scene.world.subscribe(scene.world.reader(), month + day);
        scene.world.db().run("update subscriptions set status = 'canceled'");
        const Event renewal = scene.world.renew(subscription);
        QCOMPARE(scene.ask({"parked"}).column("groups", "signature"), QStringList{"canceled_is_terminal"});
        QCOMPARE(scene.ask({"parked"})["locked_out"], 1);
        QCOMPARE(scene.ask({"audit", "--hours", "48"}).column("no_effect", "event_id"), QStringList{renewal.id});

        scene.world.cancel(subscription, hour);
        QCOMPARE(scene.ask({"parked"}).status, 0);
        QCOMPARE(scene.ask({"audit", "--hours", "48"}).column("no_effect", "event_id"), QStringList());
    }

    void payersWhomBillingDoesNotKnowAreLockedOutOnEveryPage() {
        Scene scene;
        World& world = scene.world;
        const auto stranger = [&] { return sandbox::Reader{.stripeId = world.stripeCustomer("someone@example.test")}; };
        world.subscribe(stranger(), day);
        world.subscribe(stranger(), day);
        world.subscribe(stranger(), day, {.prices = {"price_of_another_product"}});
        world.cancel(world.subscribe(stranger(), day), hour);
        scene.setUp();
        QCOMPARE(scene.act({"reconcile", "--all"}).column("affected", "state").count("locked_out"), 2);
        QCOMPARE(scene.ask({"parked"}).column("groups", "locked_out"), QStringList{"2"});
        // The second audit has the events from our index.
        for (int audits = 0; audits < 2; ++audits) {
            QCOMPARE(scene.ask({"audit", "--hours", "48"}).column("no_effect", "access").count("locked_out"), 2);
        }
    }

    void parkedKnowsOfAnEndingThatOnlyAnAuditSaw() {
        Scene scene;
        scene.world.cancel(scene.world.lapsed(Fate::Raise).subscription, day, Fate::Lost);
        scene.setUp();
        QCOMPARE(scene.ask({"audit", "--hours", "168"}).column("no_effect", "access"), QStringList{"no_access"});
        QCOMPARE(scene.ask({"parked"})["locked_out"], 0);
    }

    void aQueueOfSeveralBatchesIsCountedAndExportedWhole() {
        Scene scene;
        constexpr int rows = store::idsPerRead + 7;
        scene.world.db().run("insert into processor_webhooks (processor, stripe_event_id, type, processed_at, error, "
                             "created_at, updated_at) "
                             "select 'stripe', 'evt_' || n, 'invoice.paid', now(), 'failed:Oops: ' || n, now() - n * "
                             "interval '1 s', now() "
                             "from generate_series(1, $1::int) n",
                             {rows});
        QFile exported(scene.world.folder() + "/parked.json");
        const QJsonValue group = scene.ask({"parked", "--export", exported.fileName()})["groups"][0];
        QCOMPARE(group["count"], rows);
        QCOMPARE(group["event_ids"][0], "evt_1");
        QCOMPARE(group["event_ids"][rows - 1], QString("evt_%1").arg(rows));
        QVERIFY(exported.open(QIODevice::ReadOnly));
        QCOMPARE(QJsonDocument::fromJson(exported.readAll()).array().size(), rows);
    }

    void theOutboxIsListedWithEventsAndReaders() {
        Scene scene;
        const Lapse lapse = scene.world.lapsed(Fate::Normal);
        scene.world.db().run("update outbox_events set attempts = 2, published_at = case "
                             "when event_type <> 'billing.subscription.started' then created_at end");
        QCOMPARE(scene.ask({"outbox"}).column("rows", "reader"), QStringList(3, lapse.reader.email));
        QCOMPARE(scene.ask({"outbox", "--match", "UPDATED"}).column("rows", "event_id"), QStringList{lapse.event.id});
        QCOMPARE(scene.ask({"outbox", "--hours", "72"}).column("rows", "attempts"), QStringList(2, "2"));
        const Scene::Reply unpublished = scene.ask({"outbox", "--unpublished"});
        QCOMPARE(unpublished.column("rows", "event_id"), QStringList{lapse.subscription.created.id});
        QVERIFY(unpublished["rows"][0]["published_at"].isNull());

        QFile exported(scene.world.folder() + "/outbox.csv");
        QCOMPARE(scene.ask({"outbox", "--limit", "1", "--export", exported.fileName()})["complete"], false);
        QVERIFY(exported.open(QIODevice::ReadOnly));
        QCOMPARE(exported.readAll().count('\n'), 4);
    }

    void theOutboxPagesThroughRowsOfOneInstant() {
        Scene scene;
        scene.payments(hour, 7, 0 * second);
        workflows::Context& context = scene.world.asLogin(scene.login);
        QStringList ids;
        for (std::optional<OutboxFilter> next = OutboxFilter(); next;) {
            const workflows::OutboxPage page = workflows::browseOutbox(context, *next, 3);
            for (const OutboxEntry& entry : page.entries) {
                ids.append(entry.row.id);
            }
            next = page.next;
        }
        QCOMPARE(ids, scene.world.db().column("select id from outbox_events order by time desc, id::text desc"));
    }
};

READERDESK_TEST(ParkedTest)

} // namespace readerdesk::testing

#include "parked_test.moc"
