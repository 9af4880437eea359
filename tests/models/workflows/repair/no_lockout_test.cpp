#include "models/store/ledger/repairs.h"
#include "models/wording/reader/verdict_text.h"
#include "models/workflows/repair/link.h"
#include "models/workflows/repair/reconcile_selection.h"
#include "models/workflows/repair/resend.h"
#include "tests/models/workflows/runs/runs.h"
#include "tests/support/runner.h"
#include "tests/support/thrown.h"

namespace readerdesk::testing {

/// A reader with access through a row whose ending the site never heard of.
struct Leaver {
    explicit Leaver(Publisher& w)
        : reader(w.reader()), subscription(w.subscribe(reader, 20 * day)),
          ending(w.cancel(subscription, 2 * day, Fate::Lost)) {}

    sandbox::Reader reader;
    sandbox::Subscription subscription;
    sandbox::Event ending;
};

namespace {

void changeLink(Publisher& w, workflows::LinkPlan::Direction direction, const sandbox::Reader& reader,
                const QString& customer) {
    workflows::Context& engineer = w.as(Role::Engineer);
    workflows::applyLink(engineer, workflows::previewLink(engineer, direction, reader.id, customer), approved);
}

void repairBy(const QString& way, Publisher& w, const Leaver& leaver) {
    workflows::Context& engineer = w.as(Role::Engineer);
    if (way == u"one") {
        w.reconcile(leaver.reader);
    } else if (way == u"selection") {
        const QStringList readers = {leaver.reader.id, w.reader().id};
        workflows::applySelection(engineer, workflows::previewSelection(engineer, readers).readers, approved);
    } else if (way == u"resend") {
        workflows::resend(engineer, workflows::previewResend(engineer, {leaver.ending.id}), approved);
    } else {
        runOver(w, way == u"all" ? RunScope::All : RunScope::Recent);
    }
}

void alsoPay(const QString& how, Publisher& w, const sandbox::Reader& reader) {
    if (how == u"again") {
        w.subscribe(reader, 10 * day);
    } else if (how == u"metadata") {
        const QJsonObject fields{{"customer", w.stripeCustomer("elsewhere@example.test")},
                                 {"metadata", QJsonObject{{"cafaye_customer_id", reader.id}}}};
        w.subscribe(reader, 10 * day, {.fate = Fate::Lost, .fields = fields});
    } else if (how != u"nothing") {
        const QString customer = w.stripeCustomer(how == u"linked" ? "elsewhere@example.test" : reader.email);
        w.subscribe(reader, 10 * day, {.fields = {{"customer", customer}}});
        if (how == u"linked") {
            changeLink(w, workflows::LinkPlan::Direction::Link, reader, customer);
        }
    }
}

} // namespace

/// Every way of repairing weighs the same facts, and so spares the same readers.
class NoLockoutTest : public QObject {
    Q_OBJECT

    static void addWays() {
        QTest::addColumn<QString>("way");
        for (const char* way : {"one", "selection", "recent", "all", "resend"}) {
            QTest::newRow(way) << way;
        }
    }

    static bool hasAccess(Publisher& w, const sandbox::Reader& reader) { return w.lookUp(reader.id).verdict.hasAccess; }

private slots:
    void onlyThoseWhoPayForNothingLoseAccess_data() { addWays(); }
    void onlyThoseWhoPayForNothingLoseAccess() {
        QFETCH(QString, way);
        Publisher w;
        for (const QString how : {"nothing", "again", "linked", "address", "metadata"}) {
            const Leaver leaver(w);
            alsoPay(how, w, leaver.reader);
            repairBy(way, w, leaver);
            QVERIFY2(hasAccess(w, leaver.reader) == (how != u"nothing"), qPrintable(how));
        }
    }

    void nothingEndsWhileOtherCustomersCannotBeRead_data() { addWays(); }
    void nothingEndsWhileOtherCustomersCannotBeRead() {
        QFETCH(QString, way);
        Publisher w;
        const Leaver leaver(w);
        w.setUp();
        w.stripe().fail("/v1/customers", 403);
        repairBy(way, w, leaver);
        QCOMPARE(w.stored(leaver.subscription)->status, "active");
        QCOMPARE(w.why(leaver.reader), "event_missing/retry");
    }

    void anExemptionHolds_data() { addWays(); }
    void anExemptionHolds() {
        QFETCH(QString, way);
        Publisher w;
        const Leaver leaver(w);
        workflows::exemptSubscriptions(w.as(Role::Engineer), {leaver.subscription.id}, fromUnix(w.unixTime(-month)),
                                       approved);
        repairBy(way, w, leaver);
        QCOMPARE(w.stored(leaver.subscription)->status, "active");
        QCOMPARE(w.why(leaver.reader, Role::Support), "event_missing/none");
    }

    void accessGivenByHandIsTakenBackOnlyByAPerson() {
        Publisher w;
        const Leaver leaver(w);
        w.deliver(leaver.ending, day);
        w.db().run("update subscriptions set status = 'active', canceled_at = null");
        for (const QString way : {"recent", "all", "selection"}) {
            repairBy(way, w, leaver);
            QVERIFY2(hasAccess(w, leaver.reader), qPrintable(way));
        }
        const Leaver givenMoreTime(w);
        w.db().run("update subscriptions set current_period_end = now() + interval '1 year' where customer_id = $1",
                   {givenMoreTime.reader.id});
        repairBy("resend", w, givenMoreTime);
        QVERIFY(hasAccess(w, givenMoreTime.reader));
        QCOMPARE(w.reconcile(leaver.reader).cautions.first().kind, Caution::Kind::UndoesGift);
        QVERIFY(!hasAccess(w, leaver.reader));
    }

    void aSubscriptionBegunAfterThePreviewStopsAResentEnding() {
        Publisher w;
        const Leaver leaver(w);
        workflows::Context& engineer = w.as(Role::Engineer);
        const workflows::ResendPlan plan = workflows::previewResend(engineer, {leaver.ending.id});
        QCOMPARE(plan.items.first().assessment.loss, Loss::AllAccess);
        w.subscribe(leaver.reader, w.justNow());
        QCOMPARE(workflows::resend(engineer, plan, approved).first().refusal, ResendRefusal::WouldRemoveAccess);
        QVERIFY(w.stripe().resent().isEmpty());
    }

    void anEndingThatCountedOnAnotherRowFallsWithIt() {
        Publisher w;
        const Leaver leaver(w);
        const auto premium = w.subscribe(leaver.reader, 10 * day, {.prices = {"price_premium"}});
        const workflows::Reconciliation preview =
            workflows::previewReconciliation(w.as(Role::Engineer), leaver.reader.id);
        QCOMPARE(outline(preview.comparison), "revoke");
        onFirstRequest(w, "/v1/subscriptions", [&] {
            w.subscribe(leaver.reader, w.justNow());
            w.cancel(premium, w.justNow());
        });
        QCOMPARE(outline(workflows::applyReconciliation(w.as(Role::Engineer), preview, approved).comparison),
                 "held:changed_meanwhile");
        QVERIFY(hasAccess(w, leaver.reader));
    }

    void whatHappensWhileARunReadsIsWeighed() {
        Publisher w;
        const Leaver returning(w);
        const Leaver exempted(w);
        workflows::Context& colleague = w.as(Role::Engineer);
        // By its first write the run has planned both endings.
        const QString first = w.lapsed(Fate::Lost).reader.stripeId;
        w.stripe().onRequest([&](const sandbox::HttpRequest& request) {
            if (request.parameter("customer") == first) {
                w.subscribe(returning.reader, w.justNow());
                workflows::exemptSubscriptions(colleague, {exempted.subscription.id}, fromUnix(w.unixTime(-month)),
                                               approved);
            }
        });
        QCOMPARE(outline(runOver(w, RunScope::All)), "extend, held:exempt");
        QVERIFY(hasAccess(w, returning.reader) && hasAccess(w, exempted.reader));
    }

    void anUnlinkEndsWhatTheLinkGaveAndFreesItForItsOwner_data() {
        QTest::addColumn<QString>("status");
        QTest::newRow("live") << "active";
        QTest::newRow("canceled by hand") << "canceled";
    }
    void anUnlinkEndsWhatTheLinkGaveAndFreesItForItsOwner() {
        QFETCH(QString, status);
        using Direction = workflows::LinkPlan::Direction;
        Publisher w;
        const auto wrong = w.reader();
        const auto right = w.reader();
        const QString customer = w.stripeCustomer(right.email);
        const auto subscription = w.subscribe(right, day, {.fields = {{"customer", customer}}});
        changeLink(w, Direction::Link, wrong, customer);
        w.reconcile(wrong);
        w.db().run("update subscriptions set status = $1", {status});
        changeLink(w, Direction::Unlink, wrong, customer);
        QCOMPARE(w.why(wrong, Role::Support), "subscription_ended/none");
        const SubscriptionRow ended = w.lookUp(wrong.id).facts.stored.rows.first();
        Change revival{subscription.id, ChangeKind::Grant, "still_live_at_stripe", ended, ended.state};
        revival.after.status = "active";
        const store::Store& support = w.as(Role::Support).store();
        QCOMPARE(failureOf([&] { store::writeRepairs(support, ended.readerId, {{revival}}, {}, {"by hand"}); }).code,
                 "needs_engineer");
        QCOMPARE(outline(runOver(w, RunScope::All)), "held:unknown_customer");
        QCOMPARE(w.why(right, Role::Support), "unlinked_customer/link_customer");

        changeLink(w, Direction::Link, right, customer);
        QCOMPARE(outline(runOver(w, RunScope::All)), "grant");
        QVERIFY(hasAccess(w, right) && !hasAccess(w, wrong));
        QCOMPARE(w.db().column(
                     "select reason_code from readerdesk.entitlement_changes where subscription_id = $1 order by id",
                     {subscription.id}),
                 (QStringList{"missing_in_billing", "link_withdrawn", "missing_in_billing"}));
    }

    void accessLeftByAnUnlinkThatEndedNothingIsShownAndCanBeEnded() {
        Publisher w;
        const auto reader = w.reader();
        const QString customer = w.stripeCustomer("elsewhere@example.test");
        w.subscribe(reader, day, {.fields = {{"customer", customer}}});
        changeLink(w, workflows::LinkPlan::Direction::Link, reader, customer);
        w.reconcile(reader);
        w.db().run("with done as (insert into readerdesk.actions (kind, reader_id, subject, reason) "
                   "values ('unlink', $1, $2, 'wrong') returning id) "
                   "insert into readerdesk.link_entries (action_id, customer_id, reader_id, linked) "
                   "select id, $2, $1, false from done",
                   {reader.id, customer});
        const workflows::ReaderReport report = w.lookUp(reader.id, Role::Support);
        QVERIFY(verdictText(report.verdict, report.facts, {}).explanation.contains("unlinking that customer again"));
        QCOMPARE(outline(w.reconcile(reader).comparison), "held:needs_decision");
        QCOMPARE(outline(runOver(w, RunScope::All)), "held:needs_decision");
        changeLink(w, workflows::LinkPlan::Direction::Unlink, reader, customer);
        QVERIFY(!hasAccess(w, reader));
    }
};

READERDESK_TEST(NoLockoutTest)

} // namespace readerdesk::testing

#include "no_lockout_test.moc"
