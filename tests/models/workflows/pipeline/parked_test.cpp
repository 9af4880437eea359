#include "models/workflows/pipeline/parked.h"
#include "tests/models/workflows/pipeline/scene.h"
#include "tests/support/runner.h"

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
    }

    void anEventThatNobodyKnowsIsResolvedWithAWarning() {
        Scene scene;
        const Event forgotten = scene.payments(40 * day, 1, hour, Fate::Lost).first();
        scene.setUp();
        const Scene::Reply reply = scene.act({"resolve", forgotten.id});
        QCOMPARE(reply.column("results", "result"), QStringList{"recorded"});
        QVERIFY(reply["summary"].toString().contains("check its id"));
    }
};

READERDESK_TEST(ParkedTest)

} // namespace readerdesk::testing

#include "parked_test.moc"
