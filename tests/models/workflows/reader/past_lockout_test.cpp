#include "app/sandbox/till.h"
#include "models/workflows/pipeline/audit.h"
#include "tests/models/workflows/runs/runs.h"
#include "tests/support/publisher.h"

namespace readerdesk::testing {

class PastLockoutTest : public QObject {
    Q_OBJECT

    static qsizetype endingsOf(const workflows::ReaderReport& report) {
        return std::ranges::count(report.timeline.entries, EntryStatus::Ended, &TimelineEntry::status);
    }

    static void requireSaid(const workflows::ReaderReport& report, const QStringList& phrases) {
        for (const QString& phrase : phrases) {
            QVERIFY2(summaryOf(report).contains(phrase), qPrintable(summaryOf(report)));
        }
    }

private slots:
    void aLateRenewalIsToldWithItsOutage() {
        Publisher w;
        QList<sandbox::Lapse> lapses;
        for (int count = 0; count < 6; ++count) {
            lapses << w.lapsed(Fate::Lost);
            w.deliver(lapses.last().event, 2 * day - 9 * hour);
        }
        const QString reader = lapses.first().reader.id;
        requireSaid(w.lookUp(reader),
                    {"Has access again", "without access for 9 hours", "reached the site late", "when it arrived"});
        QVERIFY(!w.lookUp(reader, Role::Support).verdict.pastLockout->incident);
        workflows::runAudit(w.as(Role::Engineer), {72h});
        requireSaid(w.lookUp(reader, Role::Support), {"part of a known outage"});
    }

    void aRepairLeavesTheLockoutInTheHistory() {
        Publisher w;
        const auto reader = w.lapsed(Fate::Raise).reader;
        w.reconcile(reader);
        requireSaid(w.lookUp(reader.id, Role::Support),
                    {"without access for 2 days", "failed on", "through a reconciliation by"});
    }

    void aStartThatCameLateIsALockoutToo() {
        Publisher w;
        const auto reader = w.reader();
        w.deliver(w.subscribe(reader, 3 * day, {.fate = Fate::Lost}).created, 3 * day - 5 * hour);
        requireSaid(w.lookUp(reader.id), {"without access for 5 hours"});
    }

    void aDeclineThatWasMadeGoodIsNoFaultOfOurs() {
        Publisher w;
        w.configure = [](Configuration& c) { c.access.statuses = {"active"}; };
        const auto reader = w.reader();
        const auto subscription = sandbox::Till(w).overdue(reader, 5 * day).first;
        w.change(subscription, 4 * day, {{"status", "unpaid"}});
        w.change(subscription, 2 * day - hour, {{"status", "active"}});
        const auto report = w.lookUp(reader.id);
        requireSaid(report, {"Their subscription was past due", "in good standing again"});
        QCOMPARE(endingsOf(report), 1);
    }

    void promptRenewalsAndPrunedRecordsAreNoLockout() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Normal);
        QVERIFY(!w.lookUp(lapse.reader.id).verdict.pastLockout);
        w.db().run("delete from outbox_events where event_type = 'billing.subscription.started'");
        QVERIFY(!w.lookUp(lapse.reader.id).verdict.pastLockout);
    }

    void anEndingBesideAnotherSubscriptionEndsNoAccess() {
        Publisher w;
        const auto reader = w.reader();
        const auto old = w.subscribe(reader, 20 * day);
        w.subscribe(reader, 9 * day, {.prices = {"price_premium"}});
        w.cancel(old, 8 * day);
        QCOMPARE(endingsOf(w.lookUp(reader.id)), 0);
    }

    void ourOwnRunOwnsUp() {
        Publisher w;
        const auto reader = w.reader();
        w.cancel(w.subscribe(reader, 20 * day), day, Fate::Lost);
        runOver(w, RunScope::All);
        requireSaid(w.lookUp(reader.id, Role::Support), {"by Readerdesk's run over many readers"});
    }
};

READERDESK_TEST(PastLockoutTest)

} // namespace readerdesk::testing

#include "past_lockout_test.moc"
