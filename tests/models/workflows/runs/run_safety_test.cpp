#include "models/store/ledger/run_log.h"
#include "tests/models/workflows/runs/runs.h"

#include <QFile>
#include <QProcess>

namespace readerdesk::testing {

/// What a run must never do, and how it fails.
class RunSafetyTest : public QObject {
    Q_OBJECT

private slots:
    void aSubscriberWhoCancelsDuringTheRunIsNotRevived() {
        Publisher world;
        const sandbox::Lapse lapse = world.lapsed(Fate::Lost);
        const sandbox::Subscription unseen = world.subscribe(world.reader(), day, {.fate = Fate::Lost});
        onFirstRequest(world, "/v1/subscriptions", [&] {
            world.cancel(lapse.subscription, world.justNow());
            world.cancel(unseen, world.justNow(), Fate::Lost);
        });
        const workflows::RunReport report = runOver(world, RunScope::All);
        QCOMPARE(outline(report), "");
        QCOMPARE(report.skipped.size(), 2);
        QCOMPARE(world.stored(lapse.subscription)->status, "canceled");
        QVERIFY(!world.stored(unseen));
    }

    void aRowThatMovesAfterItWasReadIsHeld() {
        Publisher world;
        const sandbox::Lapse lapse = world.lapsed(Fate::Lost);
        world.stripe().onRequest([&, done = false](const sandbox::HttpRequest& request) mutable {
            if (!request.parameter("customer").isEmpty() && !std::exchange(done, true)) {
                world.db().run("update subscriptions set status = 'past_due'");
            }
        });
        QCOMPARE(outline(runOver(world, RunScope::All)), "held:changed_meanwhile");
        QCOMPARE(world.stored(lapse.subscription)->status, "past_due");
        QCOMPARE(outline(runOver(world, RunScope::Recent)), "extend");
        QCOMPARE(world.count("readerdesk.open_holds"), 0);
    }

    void aRevocationNeedsStripesWordJustBeforeTheWrite_data() {
        QTest::addColumn<QString>("meanwhile");
        QTest::addColumn<QString>("outcome");
        QTest::newRow("the same") << "" << "revoke";
        QTest::newRow("upgraded again") << "upgrade" << "";
        QTest::newRow("ended") << "end" << "revoke";
        QTest::newRow("vanished") << "vanish" << "held:not_found_at_stripe";
        QTest::newRow("no answer") << "fail" << "held:read_failed";
    }
    void aRevocationNeedsStripesWordJustBeforeTheWrite() {
        QFETCH(QString, meanwhile);
        QFETCH(QString, outcome);
        Publisher world;
        const sandbox::Subscription subscription =
            world.subscribe(world.reader(), 20 * day, {.prices = {"price_premium"}});
        const QJsonObject premium = world.stripe().object(subscription.id);
        world.changePrices(subscription, day, {"price_digital"}, Fate::Swallow);
        onFirstRequest(world, "/v1/events", [&] {
            if (meanwhile == u"upgrade") {
                world.stripe().put(premium);
            } else if (meanwhile == u"end") {
                world.stripe().update(subscription.id, {{"status", "canceled"}});
            } else if (meanwhile == u"vanish") {
                world.stripe().remove(subscription.id);
            } else if (meanwhile == u"fail") {
                world.stripe().inject({.path = "/v1/subscriptions", .shouldRetry = false});
            }
        });
        QCOMPARE(outline(runOver(world, RunScope::All)), outcome);
        QCOMPARE(world.stored(subscription)->price, meanwhile.isEmpty() ? "price_digital" : "price_premium");
    }

    void theBrakesHoldPastTheirLimitsAndStayOn() {
        Publisher world;
        canceledUnheard(world);
        world.cancel(world.subscribe(world.reader(), 20 * day), 10 * day, Fate::Lost);
        world.lapsed(Fate::Lost);
        QCOMPARE(outline(runOver(world, RunScope::All, {2, 2})),
                 "extend, held:too_many_changes, held:too_many_changes");
        QCOMPARE(outline(runOver(world, RunScope::All, {1, 3})),
                 "held:too_many_revocations, held:too_many_revocations");
        // Only one of the two is recent, and it must not slip under the limit alone.
        QCOMPARE(outline(runOver(world, RunScope::Recent, {1, 3})),
                 "held:too_many_revocations, held:too_many_revocations");
        QCOMPARE(outline(runOver(world, RunScope::Recent, {2, 2})), "revoke, revoke");
    }

    void oneBadSubscriptionIsHeldAndTheRestGoOn() {
        Publisher world;
        const sandbox::Subscription unreadable = canceledUnheard(world);
        const sandbox::Subscription unwritable = world.lapsed(Fate::Lost).subscription;
        const sandbox::Subscription good = world.lapsed(Fate::Lost).subscription;
        world.stripe().inject({.path = "/v1/subscriptions/" + unreadable.id, .shouldRetry = false});
        world.db().run(QString("alter table subscriptions add check (processor_subscription_id <> '%1') not valid")
                           .arg(unwritable.id));
        QCOMPARE(outline(runOver(world, RunScope::All)), "extend, held:read_failed, held:write_failed");
        QCOMPARE(world.stored(good)->periodEnd, world.periodEnd(good));
        QCOMPARE(world.stored(unreadable)->status, "active");
    }

    void manyBadSubscriptionsInARowStopTheRun() {
        Publisher world;
        for (int index = 0; index < 10; ++index) {
            canceledUnheard(world);
        }
        world.stripe().inject({.path = "/v1/subscriptions/", .shouldRetry = false});
        QCOMPARE(outline(runOver(world, RunScope::All)), "failed:stripe_unavailable");
    }

    void aListThatBreaksOffChangesNothingAndKeepsTheHolds() {
        Publisher world;
        world.subscribe(world.reader(), day, {.prices = {"price_new"}});
        runOver(world, RunScope::All);
        canceledUnheard(world);
        world.stripe().inject({.path = "/v1/subscriptions", .shouldRetry = false});
        QCOMPARE(outline(runOver(world, RunScope::All)), "failed:stripe_unavailable");
        const workflows::RunOverview overview = workflows::readRunOverview(world.as(Role::Support));
        QCOMPARE(overview.runs.first().state, RunState::Failed);
        QCOMPARE(overview.status.lastFullRun, overview.runs.last().startedAt);
        QCOMPARE(overview.held.size(), 1);
        QCOMPARE(world.count("readerdesk.entitlement_changes") + world.count("readerdesk.lease"), 0);
    }

    void aKeyOfAnotherModeOrAccountStopsTheRun() {
        Publisher world;
        for (int index = 0; index < 5; ++index) {
            world.lapsed(Fate::Lost);
        }
        const QString before = world.fingerprint("subscriptions");
        world.configure = [&](Configuration& settings) { settings.stripe.key = world.stripe().otherAccountKey(); };
        QCOMPARE(failureOf([&] { previewOver(world, RunScope::All); }).code, "wrong_account");
        QCOMPARE(failureOf([&] { previewOver(world, RunScope::Recent); }).code, "wrong_account");

        world.configure = [](Configuration&) {};
        world.login(Role::Engineer);
        for (const auto& [key, code] : {std::pair{world.stripe().otherAccountKey(), "failed:wrong_account"},
                                        {world.stripe().otherModeKey(), "failed:wrong_mode"}}) {
            world.configure = [key](Configuration& settings) { settings.stripe.key = key; };
            QCOMPARE(outline(workflows::applyRun(world.as(Role::Engineer), {RunScope::All, usualBrakes}, {"x", true})),
                     code);
        }
        QCOMPARE(world.fingerprint("subscriptions"), before);
        QCOMPARE(world.count("readerdesk.holds"), 0);
    }

    void aRefusedRunLeavesNoMetricsThatReadAsComplete() {
        Publisher world;
        QFile metrics(world.folder() + "/runs.prom");
        world.configure = [&](Configuration& settings) { settings.reconcile.metricsFile = metrics.fileName(); };
        runOver(world, RunScope::All);
        failureOf([&] { workflows::applyRun(world.as(Role::Support), {RunScope::All}, approved); });
        QVERIFY(metrics.open(QIODevice::ReadOnly));
        const QByteArray text = metrics.readAll();
        QVERIFY2(text.contains("last_run_complete{scope=\"all\"} 0") && text.contains("last_complete_run_timestamp"),
                 text);
    }

    void onlyAnEngineerRuns() {
        Publisher world;
        workflows::Context& support = world.as(Role::Support);
        QCOMPARE(failureOf([&] { workflows::applyRun(support, {}, approved); }).code, "needs_engineer");
        QCOMPARE(failureOf([&] { store::beginRun(support.store(), RunScope::All, {}, "x", 1s); }).code,
                 "needs_engineer");
    }

    void ofTwoRunsAtOnceOneWrites() {
        Publisher world;
        world.lapsed(Fate::Lost);
        const workflows::RunRequest patient{RunScope::All, usualBrakes, 10min};
        workflows::Context& first = world.as(Role::Engineer);
        workflows::Context& second = world.as(Role::Engineer);
        Task one({}, [&](const std::stop_token& /*stop*/) { return outline(applyRun(first, patient, approved)); });
        const QString other = outline(applyRun(second, patient, approved));
        QCOMPARE(one.get() + other, "extend");
        QCOMPARE(world.count("readerdesk.reconciliation_runs where complete"), 2);

        const workflows::RunLease lease(first, RunScope::All, {}, "long", 0s);
        QCOMPARE(failureOf([&] { applyRun(second, {.patience = 0s}, approved); }).code, "run_in_progress");
        const QString expiry = world.db().value("select expires_at::text from readerdesk.lease").toString();
        QVERIFY(becomesTrue(world.db(), "select expires_at > '" + expiry + "' from readerdesk.lease"));
    }

    void aStalledRunWritesOnlyIfNoOtherHasTakenOver() {
        Publisher world;
        world.lapsed(Fate::Lost);
        onFirstRequest(world, "/v1/events", [&] {
            world.db().run("update readerdesk.lease set run_id = gen_random_uuid(), expires_at = now()");
        });
        QCOMPARE(outline(runOver(world, RunScope::All)), "failed:lease_lost");
        onFirstRequest(world, "/v1/events", [&] { world.db().run("update readerdesk.lease set expires_at = now()"); });
        QCOMPARE(outline(runOver(world, RunScope::All)), "extend");
    }

    void theNextRunFinishesAKilledRunsJob() {
        Publisher world;
        world.lapsed(Fate::Lost);
        const sandbox::Subscription ended = canceledUnheard(world);
        QProcessEnvironment environment;
        environment.insert("HOME", world.folder());
        environment.insert("STRIPE_API_KEY", world.stripeKey());
        environment.insert("READERDESK_CONFIG", world.writeConfig({.login = world.login(Role::Engineer)}));
        // The plan's requests look for the leaver's other customers. The next would again, after the grants are
        // written.
        world.stripe().inject({.kind = Fault::Hang, .path = "/v1/customers", .after = 2});
        QProcess program;
        program.setProcessEnvironment(environment);
        program.start(QCoreApplication::applicationDirPath() + "/../bin/readerdesk",
                      {"reconcile", "--all", "--yes", "--reason", "nightly"});
        QVERIFY(becomesTrue(world.db(), "select count(*) = 1 from readerdesk.entitlement_changes"));
        program.kill();
        QVERIFY(program.waitForFinished());
        world.stripe().clearFaults();
        QCOMPARE(world.stored(ended)->status, "active");

        // Its lease is left to run out, from nearer its end.
        world.db().run("update readerdesk.lease set expires_at = now() + interval '1 second'");
        QCOMPARE(outline(runOver(world, RunScope::All)), "revoke");
        const QList<RunRecord> runs = workflows::readRunOverview(world.as(Role::Support)).runs;
        QCOMPARE(runs.size(), 2);
        QCOMPARE(runs.last().state, RunState::Interrupted);
        QCOMPARE(runs.last().changed, 1);
    }
};

READERDESK_TEST(RunSafetyTest)

} // namespace readerdesk::testing

#include "run_safety_test.moc"
