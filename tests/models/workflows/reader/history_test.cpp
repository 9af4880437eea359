#include "app/sandbox/demo/demo.h"
#include "models/store/source/common_reads.h"
#include "models/wording/reader/checked_text.h"
#include "models/wording/timeline/entry_text.h"
#include "tests/support/publisher.h"

namespace readerdesk::testing {

class HistoryTest : public QObject {
    Q_OBJECT

    static QString inWords(const workflows::ReaderReport& report) {
        QStringList lines{summaryOf(report)};
        for (const TimelineEntry& entry : report.timeline.entries) {
            lines << entrySummary(entry, report.timeline.rules, Zone::Utc) + ' ' + standingText(entry) + ' ' +
                         entry.related.join(' ');
        }
        for (const Span& span : report.timeline.invoiced.paid + report.timeline.entitled) {
            lines << isoText(span.from);
        }
        return lines.join('\n');
    }

    /// The verdict before the history, and the whole report.
    static std::pair<workflows::ReaderReport, workflows::ReaderReport> inStages(workflows::Session& session,
                                                                                const QString& query) {
        using namespace workflows;
        Context context(session);
        const ReaderReport opened = openReader(context, query, HistoryRead::LaterIfSlow);
        const ReaderReport early = verifyReader(context, opened, Depth::Timeline);
        Context later(session);
        return {early, completeReport(later, early, readHistory(later, opened).facts.stored, Depth::Timeline)};
    }

private slots:
    /// A rule that begins to read more of a payload must be given it in webhook_digest.sql.
    void digestsReadInStagesSayWhatWholePayloadsReadAtOnceDo() {
        Publisher w;
        workflows::Context& context = w.as(Role::None);
        for (const sandbox::DemoCase& each : sandbox::playDemo(w).cases) {
            if (each.cause.isEmpty()) {
                continue;
            }
            workflows::Context task(context.session());
            workflows::ReaderReport whole = workflows::openReader(task, each.email);
            QStringList ids;
            for (const WebhookRow& row : std::as_const(whole.facts.stored.webhooks)) {
                ids << row.event.id;
            }
            const QHash<QString, store::Delivery> stored = store::readDeliveries(task.store(), ids);
            for (WebhookRow& row : whole.facts.stored.webhooks) {
                row = stored.value(row.event.id).row;
            }
            QCOMPARE(inWords(inStages(context.session(), each.email).second),
                     inWords(workflows::verifyReader(task, whole, workflows::Depth::Timeline)));
        }
    }

    void theVerdictComesWithoutTheLogAndNamesNoCause() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Raise);
        const auto [early, whole] = inStages(w.as(Role::None).session(), lapse.reader.email);
        QVERIFY(early.facts.stored.historyPending && early.facts.stored.webhooks.isEmpty());
        const InterimText text = interimText(early.verdict, early.facts, Zone::Utc);
        QVERIFY(text.headline.startsWith("No access, but paid until"));
        QVERIFY(text.explanation.startsWith("The cause is not known yet."));
        QCOMPARE(codeOf(whole.verdict.cause), "event_failed");
        const auto requests = w.stripe().requests();
        QCOMPARE(std::ranges::count(requests, QString("/v1/invoices"), &sandbox::LoggedRequest::path), 1);
    }

    void aCustomerWhomOnlyTheLogNamesIsAskedAboutOnceItIsRead() {
        Publisher w;
        const auto reader = w.reader();
        const auto paid = w.subscribe(reader, day,
                                      {.fate = Fate::Raise,
                                       .fields = {{"customer", w.stripeCustomer("work@example.test")},
                                                  {"metadata", QJsonObject{{"cafaye_customer_id", reader.id}}}}});
        const auto invoice = w.invoice(paid, day);
        w.stripe().fail("/v1/subscriptions/search", 400);
        const auto [early, whole] = inStages(w.as(Role::None).session(), reader.email);
        QCOMPARE(interimText(early.verdict, early.facts, Zone::Utc).headline, "No access on the site");
        QVERIFY(whole.verdict.isLockedOut());
        QVERIFY(whole.facts.stored.webhook(invoice.id));
    }

    void aPayloadIsReadWholeOnlyWhenAskedFor() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Normal);
        QVERIFY(w.lookUp(lapse.reader.id).facts.stored.webhook(lapse.event.id)->event.payload != lapse.event.payload);
        QCOMPARE(workflows::readWholeEvent(w.as(Role::None), lapse.event.id).event.payload, lapse.event.payload);
        QCOMPARE(failureOf([&] { workflows::readWholeEvent(w.as(Role::None), "evt_gone"); }).code, "unknown_event");
    }
};

READERDESK_TEST(HistoryTest)

} // namespace readerdesk::testing

#include "history_test.moc"
