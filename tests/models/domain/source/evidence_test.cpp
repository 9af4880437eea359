#include "models/domain/source/evidence.h"
#include "tests/support/runner.h"

namespace readerdesk::testing {

class EvidenceTest : public QObject {
    Q_OBJECT

    /// `facts` are words, each of which departs from an hour-old, delivered update for the only endpoint.
    static QString arrival(EventLog log, const QString& facts) {
        const auto has = [words = facts.split(' ')](const char* word) { return words.contains(word); };
        const Instant now = fromUnix(1'780'000'000);
        const QString type = has("payout") ? "payout.paid" : "customer.subscription.updated";
        Endpoints endpoints{{.enabled = !has("off"), .enabledEvents = {has("unsent") ? "ping" : "*"}}};
        if (!has("unlisted")) {
            endpoints.others = {{.enabled = has("shared"), .enabledEvents = {"*"}},
                                {.enabled = true, .enabledEvents = {"charge.refunded"}}};
        }
        return codeOf(arrivalOf(
            {type, now - (has("young") ? 1min : 60min), has("row"), has("pending"), has("indexed"), has("lacking")},
            endpoints, {.traits = {.log = log}}, now));
    }

private slots:
    void onlyAFullLogMakesAnAbsentRowEvidence_data() {
        QTest::addColumn<QString>("withFullLog");
        QTest::addColumn<QString>("without");
        QTest::newRow("row pending lacking") << "recorded" << "recorded";
        QTest::newRow("delivered") << "missing" << "unlogged";
        QTest::newRow("lacking") << "missing" << "unlogged";
        QTest::newRow("pending") << "missing" << "missing";
        QTest::newRow("pending payout") << "missing" << "missing";
        QTest::newRow("pending shared") << "missing" << "unlogged";
        QTest::newRow("pending shared lacking") << "missing" << "missing";
        QTest::newRow("pending unlisted") << "missing" << "unlogged";
        QTest::newRow("pending indexed") << "missing" << "unlogged";
        QTest::newRow("pending indexed lacking") << "missing" << "missing";
        QTest::newRow("young") << "in_flight" << "unlogged";
        QTest::newRow("young pending") << "in_flight" << "in_flight";
        QTest::newRow("unsent") << "missing" << "unlogged";
        QTest::newRow("unsent pending") << "missing" << "unlogged";
        QTest::newRow("unsent lacking") << "missing" << "missing";
        QTest::newRow("off") << "missing" << "unlogged";
        QTest::newRow("off lacking") << "missing" << "missing";
        QTest::newRow("unsent payout pending") << "not_subscribed" << "not_subscribed";
    }

    void onlyAFullLogMakesAnAbsentRowEvidence() {
        const QString facts = QTest::currentDataTag();
        QTEST(arrival(EventLog::All, facts), "withFullLog");
        QTEST(arrival(EventLog::Unfinished, facts), "without");
        QTEST(arrival(EventLog::None, facts), "without");
    }

    void aSiteNeedsASubscriptionsEventsAndThoseThatItPassesOn() {
        QCOMPARE(neededTypes({.actedOn = {{"invoice.paid", "paid"}, {"invoice.updated", ""}}}),
                 QStringList({"customer.subscription.created", "customer.subscription.deleted",
                              "customer.subscription.updated", "invoice.paid"}));
    }
};

READERDESK_TEST(EvidenceTest)

} // namespace readerdesk::testing

#include "evidence_test.moc"
