#include "models/domain/pipeline/audit.h"
#include "models/domain/pipeline/heat_grid.h"
#include "models/domain/pipeline/parked.h"
#include "tests/support/runner.h"

#include <QRandomGenerator>

namespace readerdesk::testing {

class PipelineRulesTest : public QObject {
    Q_OBJECT

    const Instant m_start = fromUnix(1'780'002'000);

    /// Evenly spaced events.
    QList<Expected> traffic(int count, Duration step, const std::function<bool(int)>& missed) const {
        QList<Expected> events;
        for (int index = 0; index < count; ++index) {
            events.append({m_start + step * index, missed(index)});
        }
        return events;
    }

private slots:
    void fiveMissesWithinFifteenMinutesOfEachOtherAreACluster() {
        const auto shape = [&](int misses, Duration gap) {
            return codeOf(shapeOfMisses(traffic(misses, gap, [](int) { return true; })).kind());
        };
        QCOMPARE(shape(0, 1min), "none");
        QCOMPARE(shape(4, 1min), "trickle");
        QCOMPARE(shape(5, 15min), "cluster");
        QCOMPARE(shape(5, 15min + 1s), "trickle");
    }

    void aClusterMayHaveArrivalsAmongIt() {
        const auto everyThird = [](int index) {
            return (index >= 100 && index <= 112 && index % 3 == 1) || index == 200;
        };
        const MissShape shape = shapeOfMisses(traffic(288, 5min, everyThird));
        QCOMPARE(codeOf(shape.kind()), "both");
        QCOMPARE(shape.clusters.first().first, m_start + 500min);
        QCOMPARE(shape.clusters.first().misses, 5);
        QCOMPARE(shape.trickle, 1);
    }

    void amongFewEventsThePlainRuleHolds() {
        QCOMPARE(codeOf(shapeOfMisses(traffic(25, 2min, [](int index) { return index % 6 == 0; })).kind()), "cluster");

        QList<Expected> allLost = traffic(5, 1min, [](int) { return true; });
        for (int index = 1; index <= 10; ++index) {
            allLost.append({m_start + 30min * index, true});
        }
        QCOMPARE(codeOf(shapeOfMisses(allLost).kind()), "both");
    }

    void aSmallShareLostForOneHourOnlyIsACluster() {
        const auto missed = [](int index) { return index >= 9000 && index < 9300 && index % 20 == 0; };
        QCOMPARE(codeOf(shapeOfMisses(traffic(50'000, 12s, missed)).kind()), "cluster");
    }

    void aBusyAccountsRandomLossIsTrickleAndHidesNoOutage() {
        QRandomGenerator random(4);
        for (const int percent : {1, 3, 5, 10}) {
            QList<Expected> events = traffic(50'000, 12s, [&](int) { return random.bounded(100) < percent; });
            QCOMPARE(codeOf(shapeOfMisses(events).kind()), "trickle");

            for (int index = 20'000; index < 20'200; ++index) {
                events[index].missed = true;
            }
            const MissShape shape = shapeOfMisses(events);
            QCOMPARE(shape.clusters.size(), 1);
            QVERIFY(std::chrono::abs(shape.clusters.first().first - events[20'000].at) < 10min);
            QVERIFY(std::chrono::abs(shape.clusters.first().last - events[20'199].at) < 10min);
            QCOMPARE(shape.trickle + shape.clusters.first().misses,
                     std::ranges::count(events, true, &Expected::missed));
        }
    }

    void subtractingRangesLeavesExactlyTheUntakenSeconds() {
        QRandomGenerator random(7);
        const auto anyRange = [&] { return TimeRange{fromUnix(random.bounded(40)), fromUnix(random.bounded(40))}; };
        for (int round = 0; round < 500; ++round) {
            const TimeRange whole = anyRange();
            const QList<TimeRange> taken = {anyRange(), anyRange(), anyRange()};
            const QList<TimeRange> left = subtractRanges(whole, taken);
            for (int second = 0; second < 40; ++second) {
                const auto holds = [&](const TimeRange& range) { return range.contains(fromUnix(second)); };
                QCOMPARE(std::ranges::count_if(left, holds),
                         holds(whole) && std::ranges::none_of(taken, holds) ? 1 : 0);
            }
        }
    }

    void signaturesMaskIdsAndNumbers_data() {
        QTest::addColumn<QString>("message");
        QTest::addColumn<QString>("signature");
        QTest::newRow("stripe id") << "Webhooks::Missing: no line on in_1QxAbc23"
                                   << "Webhooks::Missing: no line on in_<id>";
        QTest::newRow("id of letters") << "no such price_gold or cus_abcdef" << "no such price_<id> or cus_<id>";
        QTest::newRow("uuid") << "no Plan 0B1c2d3e-aaaa-4bbb-8ccc-123456789abc" << "no Plan <id>";
        QTest::newRow("numbers") << "took 5.003 s, then 120ms, at 2026-03-08T02:30:00Z"
                                 << "took <n> s, then <n>ms, at <n>";
        QTest::newRow("object") << "nil for #<Plan:0x000055d3>" << "nil for #<Plan:<id>>";
        QTest::newRow("email") << "taken: a.b+c@example.test" << "taken: <email>";
        QTest::newRow("words") << "Aws::S3::Error: plan_id in_progress price_id"
                               << "Aws::S3::Error: plan_id in_progress price_id";
        QTest::newRow("backtrace") << "boom\n  app/x.rb:12" << "boom";
        QTest::newRow("empty") << "" << "no message";
    }

    void signaturesMaskIdsAndNumbers() {
        QFETCH(QString, message);
        QFETCH(QString, signature);
        QCOMPARE(errorSignature(message), signature);
    }

    void aMissCanBeResentForThirtyDays() {
        const Endpoint endpoint{.enabled = true, .enabledEvents = {"invoice.paid"}};
        const auto remedy = [&](Duration age, bool pending, const QString& type = "invoice.paid") {
            return codeOf(
                remedyFor({{.type = type, .created = m_start, .pending = pending}}, endpoint, m_start + age).kind);
        };
        QCOMPARE(remedy(71h, true), "stripe_retrying");
        QCOMPARE(remedy(71h, false), "resend");
        QCOMPARE(remedy(1h, true, "invoice.payment_failed"), "resend");
        QCOMPARE(remedy(72h, true), "resend");
        QCOMPARE(remedy(720h, true), "reconcile");
    }

    void everyHeatCellListsWhatItCounts() {
        QRandomGenerator random(11);
        for (const Duration length : {Duration(24h), Duration(168h), Duration(720h), Duration(8784h)}) {
            const TimeRange range{m_start + 17min, m_start + 17min + length};
            QList<TracedEvent> events;
            for (int count = 0; count < 60; ++count) {
                events.append({{.type = QString::number(random.bounded(12)),
                                .created = range.from + 1s * random.bounded(static_cast<int>(length / 1s))}});
            }
            const HeatGrid grid = heatGridOf(events, range);
            QVERIFY(grid.columns <= 201);
            QCOMPARE(grid.step == 1h, length <= 168h);
            QCOMPARE(std::reduce(grid.rowTotals.cbegin(), grid.rowTotals.cend()), 60);
            for (int row = 0; row < grid.rowTypes.size(); ++row) {
                for (int column = 0; column < grid.columns; ++column) {
                    QCOMPARE(eventsIn(events, {grid.rowTypes[row], grid.rangeOf(column, column)}).size(),
                             grid.counts[row][column]);
                }
            }
        }
    }
};

READERDESK_TEST(PipelineRulesTest)

} // namespace readerdesk::testing

#include "pipeline_rules_test.moc"
