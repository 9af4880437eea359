#include "app/sandbox/bulk.h"
#include "tests/models/workflows/runs/runs.h"

namespace readerdesk::testing {

class LongRunTest : public QObject {
    Q_OBJECT

    /// 900 subscribers, of whom 250 were imported in one second. The oldest has no row.
    static void addSkewedAccount(Publisher& world) {
        const QStringList ids = sandbox::addSubscribersInBulk(world, 899);
        for (const QString& id : ids.mid(300, 250)) {
            world.stripe().update(id, {{"created", world.unixTime(2 * sandbox::year)}});
        }
        const sandbox::Subscription unheard = world.subscribe(world.reader(), day, {.fate = Fate::Lost});
        world.stripe().update(unheard.id, {{"created", world.unixTime(9 * sandbox::year)}});
    }

private slots:
    void everySubscriptionIsListedInSomeRange() {
        Publisher world;
        addSkewedAccount(world);
        const workflows::RunReport report = runOver(world, RunScope::All);
        QCOMPARE(outline(report), "grant");
        QCOMPARE(report.run.checked, 900);
        QVERIFY(world.stripe().requests("/v1/subscriptions/sub_").isEmpty());
        QVERIFY(std::ranges::any_of(world.stripe().requests("/v1/subscriptions"),
                                    [](const sandbox::HttpRequest& request) { return request.has("created[lt]"); }));
    }

    void oneRangeThatFailsFailsTheRunAndEndsNobodysAccess() {
        Publisher world;
        addSkewedAccount(world);
        world.stripe().inject({.path = "/v1/subscriptions", .times = 1, .after = 2, .shouldRetry = false});
        QCOMPARE(outline(runOver(world, RunScope::All)), "failed:stripe_unavailable");
        QCOMPARE(world.count("readerdesk.entitlement_changes"), 0);
        QVERIFY(!workflows::readRunOverview(world.as(Role::Support)).status.lastFullRun);
    }
};

READERDESK_TEST(LongRunTest)

} // namespace readerdesk::testing

#include "long_run_test.moc"
