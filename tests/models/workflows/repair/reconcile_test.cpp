#include "models/core/parallel.h"
#include "models/workflows/repair/link.h"
#include "tests/support/publisher.h"

namespace readerdesk::testing {
namespace {

void linkAs(Publisher& w, workflows::LinkPlan::Direction direction, const sandbox::Reader& reader,
            const QString& customer) {
    workflows::Context& engineer = w.as(Role::Engineer);
    workflows::applyLink(engineer, workflows::previewLink(engineer, direction, reader.id, customer), approved);
}

} // namespace

class ReconcileTest : public QObject {
    Q_OBJECT

private slots:
    void supportRepairsWithAReadOnlyKeyAndTheLedgerTellsAll() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Lost);
        const QString trail = w.fingerprint("processor_webhooks") + w.fingerprint("outbox_events");
        w.configure = [&](Configuration& c) { c.stripe.key = w.stripe().readOnlyKey(); };
        const workflows::Reconciliation done = w.reconcile(lapse.reader, Role::Support);
        QVERIFY(!done.accessBefore && done.accessAfter);
        QCOMPARE(done.cautions.last().kind, Caution::Kind::NoOutboxRow);
        QCOMPARE(w.fingerprint("processor_webhooks") + w.fingerprint("outbox_events"), trail);

        const StoredFacts stored = w.lookUp(lapse.reader.id, Role::Support).facts.stored;
        const LedgerChange change = stored.changes.first();
        QCOMPARE((QStringList{change.reasonCode, change.cause, change.actor, stored.touches.first().reason}),
                 (QStringList{"renewed_at_stripe", "event_missing", w.login(Role::Support), "ticket 4821"}));
        QVERIFY(change.before == done.comparison.changes.first().stateBefore());
        QVERIFY(change.after == stored.rows.first().state && change.marker == stored.rows.first().marker);
    }

    void aPreviewNeedsNoSetupAndSaysWhyItCannotBeApplied() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Raise);
        const workflows::Reconciliation preview = workflows::previewReconciliation(w.as(Role::None), lapse.reader.id);
        QCOMPARE(outline(preview.comparison), "extend");
        QCOMPARE(codeOf(preview.blocked->code), "not_set_up");
        QCOMPARE(failureOf([&] { workflows::applyReconciliation(w.as(Role::None), preview, approved); }).code,
                 "not_set_up");
    }

    void whatMovedSinceThePreviewIsHeld_data() {
        QTest::addColumn<bool>("billingMoves");
        QTest::newRow("billing") << true;
        QTest::newRow("Stripe") << false;
    }

    void whatMovedSinceThePreviewIsHeld() {
        QFETCH(bool, billingMoves);
        Publisher w;
        const auto lapse = w.lapsed(Fate::Raise);
        const workflows::Reconciliation preview =
            workflows::previewReconciliation(w.as(Role::Engineer), lapse.reader.id);
        w.cancel(lapse.subscription, w.justNow(), billingMoves ? Fate::Normal : Fate::Lost);
        const QString before = w.fingerprint("subscriptions");
        QCOMPARE(outline(workflows::applyReconciliation(w.as(Role::Engineer), preview, approved).comparison),
                 "held:changed_meanwhile");
        QCOMPARE(w.fingerprint("subscriptions"), before);
        QCOMPARE(w.count("readerdesk.reconciliation_touches"), 1);
    }

    void aCancellationLandingBetweenReadAndWriteIsNotUndone_data() {
        QTest::addColumn<bool>("hasRow");
        QTest::newRow("with a row") << true;
        QTest::newRow("without") << false;
    }

    void aCancellationLandingBetweenReadAndWriteIsNotUndone() {
        QFETCH(bool, hasRow);
        Publisher w;
        const auto reader = w.reader();
        const auto subscription =
            hasRow ? w.lapsed(Fate::Raise, reader).subscription : w.subscribe(reader, day, {.fate = Fate::Raise});
        w.setUp();
        int reads = 0;
        w.stripe().onRequest([&](const sandbox::HttpRequest& request) {
            // The first is the preview's.
            if (request.path == u"/v1/subscriptions" && ++reads == 2) {
                w.cancel(subscription, w.justNow());
            }
        });
        QCOMPARE(outline(w.reconcile(reader).comparison), "held:changed_meanwhile");
        QCOMPARE(w.stored(subscription)->status, "canceled");
        QCOMPARE(w.count("readerdesk.entitlement_changes"), 0);
    }

    void anEventMadeAfterTheReadIsStillAppliedWhateverTheClocksSay() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Raise);
        w.stripe().setClockOffset(-10 * minute);
        w.reconcile(lapse.reader);
        QCOMPARE(w.outcome(w.cancel(lapse.subscription, 9 * minute)), "handled");
    }

    void agentsAtOnceMakeOneChange() {
        Publisher w;
        const auto reader = w.lapsed(Fate::Raise).reader;
        w.subscribe(reader, day, {.prices = {"price_premium"}, .fate = Fate::Raise});
        const workflows::Reconciliation preview = workflows::previewReconciliation(w.as(Role::Support), reader.id);
        QList<workflows::Context*> agents(4);
        std::ranges::generate(agents, [&] { return &w.as(Role::Support); });
        const auto written = mapInParallel(agents, {}, [&](workflows::Context* agent) {
            return workflows::applyReconciliation(*agent, preview, approved).comparison.changes;
        });
        QCOMPARE(flattened(written).size(), 2);
        QCOMPARE(w.count("readerdesk.entitlement_changes"), 2);
    }

    void aRowThatBillingHasLockedIsLeftAlone() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Raise);
        w.login(Role::Engineer);
        w.db().run("begin; select from subscriptions for update");
        QCOMPARE(failureOf([&] { w.reconcile(lapse.reader); }).code, "database_locked");
        w.db().run("rollback");
        QCOMPARE(w.count("readerdesk.actions"), 0);
        QCOMPARE(outline(w.reconcile(lapse.reader).comparison), "extend");
    }

    void aKeyOfAnotherModeOrAccountIsRefused() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Normal);
        w.login(Role::Engineer);
        for (const auto& [key, code] :
             {std::pair{w.stripe().otherModeKey(), "wrong_mode"}, {w.stripe().otherAccountKey(), "wrong_account"}}) {
            w.configure = [key](Configuration& c) { c.stripe.key = key; };
            QCOMPARE(failureOf([&] {
                         workflows::reconcileReader(w.as(Role::Engineer), lapse.reader.id, {"why", true});
                     }).code,
                     code);
        }
        QCOMPARE(w.count("readerdesk.actions"), 0);
    }

    void supportRestoresAReaderWhoseLapsedRowIsInTheWay() {
        Publisher w;
        const auto reader = w.reader();
        w.cancel(w.subscribe(reader, 50 * day), 25 * day, Fate::Lost);
        w.subscribe(reader, day);
        QCOMPARE(outline(w.reconcile(reader, Role::Support).comparison), "correct, grant");
        QCOMPARE(w.why(reader), "healthy/none");
    }

    void aRevocationIsHeldForAnotherCustomerThatPays() {
        Publisher w;
        const auto reader = w.reader();
        const QString other = w.stripeCustomer(reader.email);
        w.cancel(w.subscribe(reader, 9 * day), 2 * day, Fate::Lost);
        w.subscribe(reader, day, {.fields = {{"customer", other}}});
        const QString summary = summaryOf(w.lookUp(reader.id));
        QVERIFY2(summary.contains(other) && !summary.contains("no longer pays"), qPrintable(summary));
        const workflows::Reconciliation preview = workflows::previewReconciliation(w.as(Role::Engineer), reader.id);
        QCOMPARE(outline(preview.comparison), "held:needs_decision");
        QCOMPARE(preview.comparison.held.first().about, other);
        QCOMPARE(w.why(reader), "unlinked_customer/link_customer");
    }

    void theTimelineKeepsTheOrderOfQuickActions() {
        Publisher w;
        const auto reader = w.lapsed(Fate::Raise).reader;
        w.reconcile(reader);
        linkAs(w, workflows::LinkPlan::Direction::Link, reader, w.stripeCustomer(reader.email));
        w.reconcile(reader);
        QStringList kinds;
        for (const TimelineEntry& entry : w.lookUp(reader.id, Role::Support).timeline.entries.last(4)) {
            kinds.append(codeOf(entry.kind));
        }
        QCOMPARE(kinds.join(' '), "reconciliation entitlement_change action reconciliation");
    }

    void aLinkCountsUntilItIsWithdrawn() {
        using Direction = workflows::LinkPlan::Direction;
        Publisher w;
        const auto reader = w.reader();
        const QString other = w.stripeCustomer(reader.email);
        w.subscribe(reader, day, {.fields = {{"customer", other}}});
        linkAs(w, Direction::Link, reader, other);
        linkAs(w, Direction::Link, reader, other);
        QCOMPARE(w.why(reader, Role::Support), "event_ignored/reconcile");
        QCOMPARE(failureOf([&] { linkAs(w, Direction::Link, w.reader(), other); }).code, "another_readers_customer");
        linkAs(w, Direction::Unlink, reader, other);
        QCOMPARE(w.why(reader, Role::Support), "never_subscribed/none");
        QCOMPARE(w.db().column("select kind from readerdesk.actions order by at"), (QStringList{"link", "unlink"}));
    }

    void anotherReadersCustomerCannotBeLinked() {
        using Direction = workflows::LinkPlan::Direction;
        Publisher w;
        const auto reader = w.reader();
        const auto knownByMetadata = w.reader({}, {.linked = false});
        w.subscribe(knownByMetadata, day,
                    {.fields = {{"metadata", QJsonObject{{"cafaye_customer_id", knownByMetadata.id}}}}});
        QCOMPARE(failureOf([&] { linkAs(w, Direction::Link, reader, w.reader().stripeId); }).code,
                 "another_readers_customer");
        QCOMPARE(failureOf([&] { linkAs(w, Direction::Link, reader, knownByMetadata.stripeId); }).code,
                 "another_readers_customer");
        QCOMPARE(failureOf([&] { linkAs(w, Direction::Link, reader, "cus_absent"); }).code, "no_such_customer");
        QCOMPARE(failureOf([&] { linkAs(w, Direction::Unlink, reader, reader.stripeId); }).code, "not_a_link");
    }
};

READERDESK_TEST(ReconcileTest)

} // namespace readerdesk::testing

#include "reconcile_test.moc"
