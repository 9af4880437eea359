#include "models/wording/timeline/entry_text.h"
#include "models/workflows/repair/resend.h"
#include "tests/models/workflows/runs/runs.h"

#include <QRegularExpression>

namespace readerdesk::testing {

/// The verdict, the timeline, the previews and the resend, on the stand-ins for other integrations.
class ReadersElsewhereTest : public QObject {
    Q_OBJECT

    struct Recovery {
        sandbox::Reader reader;
        sandbox::Subscription subscription;
        sandbox::Event event;
    };

    /// They fell past due and then paid. The event that says so met `fate`.
    static Recovery recovered(Publisher& w, Fate fate) {
        const sandbox::Reader reader = w.reader();
        const sandbox::Subscription subscription = w.subscribe(reader, 9 * day);
        w.change(subscription, 2 * day, {{"status", "past_due"}});
        return {reader, subscription, w.change(subscription, 3 * hour, {{"status", "active"}}, fate)};
    }

    static QString resent(Publisher& w, const QStringList& ids) {
        workflows::Context& context = w.as(Role::Engineer);
        QStringList results;
        for (const auto& outcome : workflows::resend(context, workflows::previewResend(context, ids), approved, 20s)) {
            results << codeOf(outcome.result);
        }
        return results.join(' ');
    }

    static QString everyWord(const workflows::ReaderReport& report) {
        QStringList words{summaryOf(report)};
        for (const TimelineEntry& entry : report.timeline.entries) {
            words << entrySummary(entry, report.facts.rules, Zone::Utc) << standingText(entry)
                  << entryExplanation(entry, report.facts.rules, Zone::Utc);
        }
        return words.join('\n');
    }

    static QStringList problemsOf(const workflows::ReaderReport& report) {
        QStringList keys;
        for (const TimelineEntry& entry : report.timeline.entries) {
            if (entry.tone == Tone::Problem) {
                keys << entry.key;
            }
        }
        return keys;
    }

    static void onSites(QStringList sites) {
        QTest::addColumn<QString>("site");
        sites.removeAll("billing");
        for (const QString& site : std::as_const(sites)) {
            QTest::newRow(qPrintable(site)) << site;
        }
    }

    /// A profile for the stand-in that keeps a flag on its users.
    static void useFlagProfile(Publisher& w) {
        const QString path = w.folder() + "/flag.toml";
        QFile file(path);
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write(R"toml(based_on = "nothing"
tables = ["users"]
stores = []
[traits]
one_row_per_reader = true
[queries]
readers = "select id, email, stripe_customer_id as customer_id from users"
subscriptions = """
select id, id as reader_id, null::text as stripe_id, case when is_pro then 'active' else 'canceled' end as status,
       is_pro as grants, stripe_customer_id is null as is_gift from users"""
[repair]
lock = "select from {{schema}}.users where id = {{reader_id}} for no key update"
update = "update {{schema}}.users set is_pro = {{grants}} where id = {{reader_id}}"
)toml");
        w.configure = [path](Configuration& c) { c.profilePath = path; };
    }

private slots:
    void onlyALostEventIsToldOf_data() { onSites(sandbox::Site::builtIn()); }
    void onlyALostEventIsToldOf() {
        QFETCH(QString, site);
        Publisher w(site);
        const Recovery fine = recovered(w, Fate::Normal);
        const Recovery lost = recovered(w, Fate::Lost);
        const sandbox::Reader gone = w.reader();
        w.cancel(w.subscribe(gone, 20 * day), 3 * day);
        const sandbox::Reader rowless = w.reader();
        w.subscribe(rowless, day, {.fate = Fate::Lost});
        QCOMPARE(w.why(fine.reader), "healthy/none");
        QCOMPARE(w.why(gone), "subscription_ended/none");
        QCOMPARE(w.why(lost.reader), "event_missing/resend");
        QCOMPARE(w.why(rowless), "event_missing/resend");

        const auto healthy = w.lookUp(fine.reader.id, Role::None, workflows::Depth::Timeline);
        QCOMPARE(problemsOf(healthy), QStringList());
        QVERIFY(entryAbout(healthy.timeline, fine.event.id));
        const auto report = w.lookUp(lost.reader.id, Role::None, workflows::Depth::Timeline);
        QCOMPARE(problemsOf(report), QStringList{lost.event.id});
        QVERIFY2(!everyWord(report).contains(QRegularExpression("outbox|no effect|by hand|unknown plan")),
                 qPrintable(everyWord(report)));
        for (const RunScope scope : {RunScope::All, RunScope::Recent}) {
            const workflows::RunReport run = previewOver(w, scope);
            // Not every site lets a row be inserted.
            QCOMPARE(outline(run).replace("held:no_statement", "grant"), "grant, grant");
            QCOMPARE(run.changes.first().change.cause, "event_missing");
        }

        for (const sandbox::Reader& reader : {lost.reader, rowless}) {
            QCOMPARE(resent(w, w.lookUp(reader.id).verdict.eventsToResend), "applied");
            QVERIFY(w.grants(reader));
            QCOMPARE(w.why(reader), "healthy/none");
        }
    }

    void aFailureIsResentWhereItRunsAgain_data() { onSites({"dj-stripe", "pay"}); }
    void aFailureIsResentWhereItRunsAgain() {
        QFETCH(QString, site);
        Publisher w(site);
        const Recovery failed = recovered(w, Fate::Raise);
        QCOMPARE(w.lookUp(failed.reader.id).verdict.eventsToResend, QStringList{failed.event.id});
        QCOMPARE(resent(w, {failed.event.id}), "applied");
        QCOMPARE(problemsOf(w.lookUp(failed.reader.id)), QStringList());

        // What is left of the failure is not blamed for the next loss.
        const sandbox::Event ending = w.cancel(failed.subscription, w.justNow() - 2 * second, Fate::Lost);
        QCOMPARE(w.lookUp(failed.reader.id).verdict.evidence.first(), ending.id);
    }

    void aFailureThatLeavesNoTraceIsNotCalledALoss() {
        Publisher w("better-auth");
        const auto report = w.lookUp(recovered(w, Fate::Raise).reader.id, Role::None, workflows::Depth::Timeline);
        QCOMPARE(report.verdict.cause, Cause::EventNoEffect);
        QVERIFY2(!everyWord(report).contains(QRegularExpression("never|by hand|marked .* handled")),
                 qPrintable(everyWord(report)));
        QVERIFY(summaryOf(report).contains(report.facts.rules.vocabulary.words.whereToLook));
    }

    void anOldPayloadIsNotResent_data() { onSites({"cashier", "better-auth"}); }
    void anOldPayloadIsNotResent() {
        QFETCH(QString, site);
        Publisher w(site);
        const sandbox::Subscription subscription = w.subscribe(w.reader(), 9 * day);
        const sandbox::Event handled = w.change(subscription, 3 * day, {{"status", "unpaid"}});
        const sandbox::Event lost = w.change(subscription, 2 * day, {{"status", "past_due"}}, Fate::Lost);
        w.change(subscription, day, {{"status", "active"}});
        QCOMPARE(resent(w, {handled.id, lost.id}), "refused refused");
        QVERIFY(w.stripe().resent().isEmpty());
    }

    void aLateEventThatOverwroteIsSeenInALog() {
        Publisher w("cashier-spatie");
        const sandbox::Reader reader = w.reader();
        const sandbox::Subscription subscription = w.subscribe(reader, 9 * day);
        const sandbox::Event old = w.change(subscription, 2 * day, {{"status", "past_due"}}, Fate::Lost);
        w.change(subscription, day, {{"status", "active"}});
        w.deliver(old, hour);
        QCOMPARE(w.why(reader), "out_of_order/reconcile");
    }

    void aTieThatWasDroppedNeedsAWrite() {
        Publisher w("stripe-sync");
        const sandbox::Reader reader = w.reader();
        w.change(w.subscribe(reader, day, {.fields = {{"status", "incomplete"}}}), day, {{"status", "active"}});
        QCOMPARE(w.why(reader), "event_no_effect/reconcile");
    }

    void aNewerRowThatHidesThePaidOneIsNamed() {
        Publisher w("cashier");
        const sandbox::Reader hidden = w.reader();
        w.subscribe(hidden, 9 * day);
        const auto newer = w.subscribe(hidden, hour, {.fields = {{"status", "incomplete"}}});
        const sandbox::Reader twice = w.reader();
        w.subscribe(twice, 9 * day);
        w.subscribe(twice, hour);
        QCOMPARE(w.why(hidden), "needs_decision/escalate");
        QVERIFY(summaryOf(w.lookUp(hidden.id)).contains(newer.id));
        QCOMPARE(w.why(twice), "healthy/none");
        QCOMPARE(outline(previewOver(w, RunScope::All)), "held:needs_decision");
    }

    void aCanceledRowThatStillGrantsIsEnded() {
        Publisher w("cashier");
        w.cancel(w.subscribe(w.reader(), 20 * day), 10 * day);
        w.db().run("update subscriptions set ends_at = null");
        QCOMPARE(outline(previewOver(w, RunScope::All)), "revoke");
    }

    void aFlagStandsForAllOfAReadersSubscriptions() {
        Publisher w("own-flag");
        useFlagProfile(w);
        const sandbox::Reader back = w.reader();
        w.cancel(w.subscribe(back, 20 * day), 5 * day);
        w.subscribe(back, 2 * day);
        const Recovery lost = recovered(w, Fate::Lost);
        canceledUnheard(w);
        const sandbox::Reader gift = w.reader({}, {.linked = false});
        const sandbox::Reader unexplained = w.reader();
        w.db().run("update users set is_pro = true where id::text in ($1, $2)", {gift.id, unexplained.id});
        QCOMPARE(w.why(back), "healthy/none");
        QCOMPARE(w.why(lost.reader), "event_missing/resend");
        QCOMPARE(w.why(gift), "needs_decision/none");
        QCOMPARE(w.why(unexplained), "needs_decision/escalate");
        QCOMPARE(w.why(w.reader()), "never_subscribed/none");
        QCOMPARE(outline(previewOver(w, RunScope::All)), "grant, held:needs_decision, revoke");
        QCOMPARE(outline(previewOver(w, RunScope::Recent)), "grant, revoke");

        QCOMPARE(outline(runOver(w, RunScope::All)), "grant, held:needs_decision, revoke");
        QVERIFY(w.grants(back) && w.grants(lost.reader) && w.grants(gift) && w.grants(unexplained));
        QCOMPARE(w.count("users where is_pro"), 4);
        QCOMPARE(outline(runOver(w, RunScope::Recent)), "held:needs_decision");
    }
};

READERDESK_TEST(ReadersElsewhereTest)

} // namespace readerdesk::testing

#include "readers_elsewhere_test.moc"
