#include "app/sandbox/till.h"
#include "models/domain/timeline/spans.h"
#include "models/workflows/pipeline/audit.h"
#include "models/workflows/repair/link.h"
#include "models/workflows/repair/resend.h"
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

    static workflows::ReaderReport historyOf(Publisher& w, const sandbox::Reader& reader) {
        return w.lookUp(reader.email, Role::Support, workflows::Depth::Timeline);
    }

    /// What the band and the timeline show of a day ago.
    static QString yesterdayIn(const workflows::ReaderReport& report) {
        const Timeline& timeline = report.timeline;
        const Instant then = timeline.rules.now - 24h;
        const auto isEnd = [](const TimelineEntry& each) { return each.kind == TimelineEntry::Kind::AccessLapsed; };
        return QString("%1, %2 lapses")
            .arg(covers(timeline.access, then)     ? "access"
                 : covers(timeline.unseen, then)   ? "unseen"
                 : covers(timeline.entitled, then) ? "locked out"
                                                   : "not owed")
            .arg(std::ranges::count_if(timeline.entries, isEnd));
    }

private slots:
    void noRepairErasesALockout_data() {
        QTest::addColumn<QString>("site");
        QTest::addColumn<bool>("byResend");
        for (const char* site : {"billing", "dj-stripe", "cashier", "pay"}) {
            QTest::addRow("%s, reconciled", site) << site << false;
        }
        for (const char* site : {"billing", "dj-stripe", "cashier"}) {
            QTest::addRow("%s, resent", site) << site << true;
        }
    }

    void noRepairErasesALockout() {
        QFETCH(QString, site);
        QFETCH(bool, byResend);
        Publisher w(site);
        w.configure = [](Configuration& c) { c.access.statuses = {"active"}; };
        const auto reader = w.reader();
        const auto subscription = w.subscribe(reader, 9 * day);
        w.change(subscription, 3 * day + hour, {{"status", "unpaid"}});
        const auto lost = w.change(subscription, 2 * day, {{"status", "active"}}, Fate::Lost);
        const QString before = yesterdayIn(historyOf(w, reader));
        QCOMPARE(before, "locked out, 0 lapses");
        if (byResend) {
            workflows::Context& engineer = w.as(Role::Engineer);
            workflows::resend(engineer, workflows::previewResend(engineer, {lost.id}), approved, 60s);
        } else {
            w.reconcile(reader);
        }
        // The site's next write leaves nothing of the row that the repair made.
        for (int writes = 0; writes < 2; ++writes) {
            const workflows::ReaderReport report = historyOf(w, reader);
            QCOMPARE(yesterdayIn(report), before);
            requireSaid(report, {"Has access again", "without access for 3 days",
                                 byResend ? "had Stripe resend" : "through a reconciliation"});
            w.changePrices(subscription, w.justNow() - second, {"price_premium"});
        }
    }

    void anEditByHandStaysOnceItIsUndone() {
        Publisher w;
        const auto reader = w.reader();
        w.subscribe(reader, 9 * day);
        w.db().run("update subscriptions set status = 'canceled', updated_at = updated_at + interval '7 days'");
        const QString before = yesterdayIn(historyOf(w, reader));
        QCOMPARE(before, "locked out, 1 lapses");
        w.reconcile(reader);
        QCOMPARE(yesterdayIn(historyOf(w, reader)), before);
        requireSaid(historyOf(w, reader), {"Has access again", "had been changed, and not by Stripe's notices"});
    }

    void aLockoutWithNoKnownStartIsStillTold() {
        Publisher w;
        for (const char* edit : {"update subscriptions set status = 'canceled'", "delete from subscriptions"}) {
            const auto reader = w.reader();
            w.subscribe(reader, 9 * day);
            w.db().run(edit);
            w.reconcile(reader);
            QCOMPARE(yesterdayIn(historyOf(w, reader)), "unseen, 0 lapses");
            requireSaid(historyOf(w, reader), {"no record says since when", "through a reconciliation"});
        }
    }

    void timeThatIsPausedAtStripeIsNotOwed() {
        Publisher w;
        const auto reader = w.reader();
        w.change(w.subscribe(reader, 9 * day), 2 * day, {{"status", "paused"}});
        const Timeline timeline = historyOf(w, reader).timeline;
        QVERIFY(covers(timeline.entitled, timeline.rules.now - 72h) &&
                !covers(timeline.entitled, timeline.rules.now - 24h));
    }

    void aLinkLeavesTheWaitInTheHistory() {
        for (const char* site : {"billing", "dj-stripe"}) {
            Publisher w(site);
            const auto reader = w.reader();
            const QString other = w.stripeCustomer(reader.email);
            w.subscribe({.stripeId = other}, 3 * day);
            workflows::Context& engineer = w.as(Role::Engineer);
            workflows::applyLink(
                engineer, workflows::previewLink(engineer, workflows::LinkPlan::Direction::Link, reader.email, other),
                approved);
            w.reconcile(reader);
            QCOMPARE(yesterdayIn(historyOf(w, reader)), "locked out, 0 lapses");
            requireSaid(historyOf(w, reader), {"Has access again", "without access for 3 days"});
        }
    }

    void aLockoutOfMonthsIsNotTakenForAReturn() {
        Publisher w;
        const auto reader = w.reader();
        const auto subscription = w.subscribe(reader, 4 * month + day);
        for (int renewal = 0; renewal < 4; ++renewal) {
            w.renew(subscription, Fate::Raise);
        }
        w.reconcile(reader);
        requireSaid(historyOf(w, reader), {"without access for 91 days"});
    }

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
