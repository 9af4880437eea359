#include "models/workflows/pipeline/check_health.h"
#include "models/workflows/repair/link.h"
#include "models/workflows/session/setup.h"
#include "tests/models/workflows/runs/runs.h"
#include "tests/support/publisher.h"

namespace readerdesk::testing {

class AnySiteTest : public QObject {
    Q_OBJECT

    /// Past due and then paid, of which the site never heard.
    static sandbox::Lapse recovered(Publisher& w, Fate fate = Fate::Lost) {
        const auto reader = w.reader();
        const auto subscription = w.subscribe(reader, 9 * day);
        w.change(subscription, 2 * day, {{"status", "past_due"}});
        return {reader, subscription, w.change(subscription, 3 * hour, {{"status", "active"}}, fate)};
    }

    static void layOver(Publisher& w, const QByteArray& profile) {
        QFile file(w.folder() + "/profile.toml");
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write(profile);
        w.configure = [path = file.fileName()](Configuration& c) { c.profilePath = path; };
    }

    static bool isFlagged(Publisher& w, const sandbox::Reader& reader) {
        return std::ranges::count(w.lookUp(reader.email, Role::Support).verdict.flags, FlagKind::RepairOpen,
                                  &Flag::kind) > 0;
    }

private slots:
    void eachSiteIsRepairedByItsOwnRule_data() {
        QTest::addColumn<QString>("site");
        for (const QString& site : sandbox::Site::builtIn().mid(1)) {
            QTest::newRow(qPrintable(site)) << site;
        }
    }

    void eachSiteIsRepairedByItsOwnRule() {
        QFETCH(QString, site);
        Publisher w(site);
        const auto lapse = recovered(w);
        const auto leaver = w.reader();
        w.cancel(w.subscribe(leaver, 9 * day), day, Fate::Lost);
        const auto rowless = w.reader();
        w.subscribe(rowless, day, {.fate = Fate::Lost});
        w.setUp(true);
        QCOMPARE(w.as(Role::Support).installation().leftOut, (QMap<QString, QString>()));
        QVERIFY(w.grants(leaver) && !w.grants(rowless) && !w.grants(lapse.reader));

        QCOMPARE(outline(w.reconcile(lapse.reader, Role::Support).comparison), "grant");
        QCOMPARE(outline(w.reconcile(leaver, Role::Support).comparison), "held:needs_engineer");
        const bool inserts = w.as(Role::Support).rules().writes.insert;
        QCOMPARE(inserts, !site.startsWith("dj-stripe") && site != "better-auth");
        QCOMPARE(outline(runOver(w, RunScope::All)), inserts ? "grant, revoke" : "held:no_statement, revoke");
        QVERIFY(w.grants(lapse.reader) && !w.grants(leaver) && w.grants(rowless) == inserts);
        QVERIFY(runOver(w, RunScope::All).changes.isEmpty());

        // The site's own handler carries on from what we wrote.
        w.cancel(lapse.subscription, w.justNow() - 2 * second);
        QTRY_VERIFY(!w.grants(lapse.reader));
        sandbox::Database engineer(w.databaseUrl(w.login(Role::Engineer)));
        for (const QString& secret : w.site().secrets) {
            QVERIFY_THROWS_EXCEPTION(std::exception, engineer.run("select " + secret));
        }
    }

    void aLinkThatTheSiteWouldIgnoreIsNotAdvised() {
        Publisher w("pay");
        const auto reader = w.reader();
        const QString other = w.stripeCustomer(reader.email);
        w.subscribe({.stripeId = other}, day, {.fate = Fate::Lost});
        QCOMPARE(w.why(reader), "unlinked_customer/escalate");
        const auto plan =
            workflows::previewLink(w.as(Role::Engineer), workflows::LinkPlan::Direction::Link, reader.email, other);
        workflows::applyLink(w.as(Role::Engineer), plan, approved);
        QCOMPARE(outline(w.reconcile(reader, Role::Engineer).comparison), "held:needs_decision");
    }

    void aMissedAddOnIsNotFiledAsThePlan() {
        Publisher w("cashier");
        const auto reader = w.reader();
        w.subscribe(reader, day, {.fate = Fate::Lost, .fields = {{"metadata", QJsonObject{{"type", "addon"}}}}});
        failureOf([&] { w.reconcile(reader, Role::Engineer); });
        QVERIFY(!w.grants(reader));
    }

    void aPriceThatTheSiteDoesNotNameGoesByStripesName() {
        Publisher w("cashier");
        QCOMPARE(w.lookUp(recovered(w).reader.email).verdict.planName, "Digital monthly");
    }

    void aStatementThatTheSitesRuleRefutesIsLeftOut() {
        Publisher w("cashier");
        const auto lapse = recovered(w);
        w.subscribe(w.reader(), day);
        // Canceled with no ends_at still gives access there.
        layOver(w,
                "repair.update = 'update public.subscriptions set stripe_status = {{status}} where id = {{row_id}}'");
        const QString before = w.fingerprint("subscriptions");
        workflows::Context& owner = w.asLogin(sandbox::Cluster::superuser);
        const QStringList warnings = workflows::applySetup(owner, workflows::previewSetup(owner, {}), false);
        QVERIFY2(warnings.size() == 1 && warnings.first().contains("repair.update is left out"),
                 qPrintable(warnings.join(' ')));
        QCOMPARE(w.fingerprint("subscriptions"), before);

        const workflows::Reconciliation held = w.reconcile(lapse.reader);
        QCOMPARE(outline(held.comparison), "held:no_statement");
        QCOMPARE(held.fallback.eventsToResend, QStringList{lapse.event.id});
    }

    void aWriteThatGivesOtherAccessIsRolledBackAndNamesTheNextRung() {
        Publisher w("pay");
        const auto lapse = recovered(w);
        w.setUp();
        w.db().run(
            "create function public.lapse() returns trigger language plpgsql as $$begin new.ends_at := '2001-01-01'; "
            "return new; end$$;"
            "create trigger lapse before update on pay_subscriptions for each row execute function public.lapse()");
        const QString before = w.fingerprint("pay_subscriptions");
        const Thrown refusal = failureOf([&] { w.reconcile(lapse.reader); });
        QCOMPARE(refusal.code, "access_not_as_promised");
        QVERIFY2(refusal.message.contains("Subscription.sync(\"" + lapse.subscription.id + "\")"),
                 qPrintable(refusal.message));
        QCOMPARE(w.fingerprint("pay_subscriptions"), before);
    }

    void withoutSetupThePreviewHasTheSitesCommand() {
        Publisher w("dj-stripe");
        const auto lapse = recovered(w);
        const workflows::Reconciliation preview =
            workflows::previewReconciliation(w.as(Role::None), lapse.reader.email);
        QVERIFY(preview.needsFallback() && preview.accessAfter);
        QVERIFY(preview.fallback.commands.value(0).contains("S(id=\"" + lapse.subscription.id + "\")"));
        QVERIFY(syncCommandFor({.subscriptionId = "sub_1'; reboot"}, w.as(Role::None).rules()).isEmpty());
    }

    void aRepairThatALateEventUndoesIsOpenUntilARunMendsIt_data() {
        QTest::addColumn<QString>("site");
        QTest::newRow("cashier") << "cashier";
        QTest::newRow("better-auth") << "better-auth";
    }

    void aRepairThatALateEventUndoesIsOpenUntilARunMendsIt() {
        QFETCH(QString, site);
        Publisher w(site);
        const auto reader = w.reader();
        const auto subscription = w.subscribe(reader, 20 * day, {.fields = {{"status", "incomplete"}}});
        const auto old = w.change(subscription, 2 * day, {{"status", "past_due"}}, Fate::Lost);
        w.change(subscription, day, {{"status", "active"}}, Fate::Lost);
        const auto settled = w.reader();
        w.change(w.subscribe(settled, 20 * day, {.fields = {{"status", "incomplete"}}}), 10 * day,
                 {{"status", "active"}}, Fate::Lost);
        w.reconcile(reader, Role::Support);
        w.reconcile(settled, Role::Support);
        QVERIFY(isFlagged(w, reader) && !isFlagged(w, settled));
        const auto runsCheck = [&] { return workflows::checkHealth(w.as(Role::Support)).result(CheckKind::Runs); };
        QCOMPARE(runsCheck(), CheckResult::Problem);

        w.deliver(old, w.justNow());
        QVERIFY(!w.grants(reader));
        QCOMPARE(outline(runOver(w, RunScope::Recent)), "grant");
        QVERIFY(w.grants(reader) && isFlagged(w, reader));
        QCOMPARE(runsCheck(), CheckResult::Fine);
    }

    void aMigrationIsNeverBlockedAndStopsOurWrites() {
        Publisher w("cashier");
        const auto lapse = recovered(w);
        w.setUp(true);
        w.db().run("alter table subscriptions rename quantity to seats");
        const Thrown refusal = failureOf([&] { w.reconcile(lapse.reader); });
        QCOMPARE(refusal.code, "not_set_up");
        QVERIFY2(refusal.message.contains("repair.update") && refusal.message.contains("readerdesk setup"),
                 qPrintable(refusal.message));
        QVERIFY(!w.grants(lapse.reader));
        w.db().run("drop table subscriptions cascade");
    }

    void aLinkIsWrittenWhereRowsHangOnTheCustomerAndTakenBack() {
        Publisher w("dj-stripe");
        const auto reader = w.reader();
        const QString other = w.stripeCustomer(reader.email);
        const auto subscription = w.subscribe({.stripeId = other}, day);
        const auto act = [&](workflows::LinkPlan::Direction direction) {
            const workflows::LinkPlan plan =
                workflows::previewLink(w.as(Role::Engineer), direction, reader.email, other);
            workflows::applyLink(w.as(Role::Engineer), plan, approved);
            return plan.changes.size();
        };
        QCOMPARE(w.why(reader), "unlinked_customer/link_customer");
        act(workflows::LinkPlan::Direction::Link);
        QVERIFY(w.grants(reader));
        const QString mirror = w.fingerprint("djstripe_subscription");
        QCOMPARE(act(workflows::LinkPlan::Direction::Unlink), 1);
        QVERIFY(!w.grants(reader));
        QCOMPARE(w.fingerprint("djstripe_subscription"), mirror);
        QCOMPARE(w.db().column("select kind from readerdesk.entitlement_changes where subscription_id = $1 order by id",
                               {subscription.id}),
                 (QStringList{"grant", "revoke"}));
    }

    void byHandSupportCanDoNoMoreThanTheWindowOffers() {
        Publisher w("cashier");
        const auto reader = w.reader();
        const auto subscription = w.subscribe(reader, 9 * day);
        const store::Store& store = w.as(Role::Support).store();
        const QVariantMap row = w.db().row("select id::text, xmin::text as version from subscriptions");
        const auto write = [&](const QString& id, const QJsonObject& object) {
            const QJsonObject change{{"subscription", id},
                                     {"row_id", row["id"].toString()},
                                     {"version", row["version"].toString()},
                                     {"kind", "correct"},
                                     {"reason_code", "by_hand"},
                                     {"object", object},
                                     {"after", QJsonObject{{"status", "active"}, {"plan_id", "price_digital"}}}};
            return failureOf([&] {
                       store.call("apply_repairs",
                                  {{"reader_id", reader.id}, {"reason", "a test"}, {"changes", QJsonArray{change}}});
                   })
                .code;
        };
        // An ending hidden in the object, and another subscription's id on this row.
        QCOMPARE(write(subscription.id, {{"cancel_at", w.unixTime(day)}}), "access_not_as_promised");
        QCOMPARE(write(subscription.id, {{"cancel_at", w.unixTime(-minute)}}), "needs_engineer");
        QCOMPARE(write("sub_other", {}), "bad_request");
        QVERIFY(w.grants(reader));
    }
};

READERDESK_TEST(AnySiteTest)

} // namespace readerdesk::testing

#include "any_site_test.moc"
