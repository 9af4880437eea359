#include "models/core/parallel.h"
#include "tests/support/runner.h"
#include "tests/support/thrown.h"

#include <QSemaphore>

namespace readerdesk::testing {

class ParallelTest : public QObject {
    Q_OBJECT

private slots:
    void resultsKeepTheirOrder() {
        QCOMPARE(mapInParallel(QList{1, 2, 3}, {}, [](int number) { return number * 2; }), (QList{2, 4, 6}));
    }

    void aTaskIsStoppedWhenItGoes() {
        QString code;
        {
            const Task task({},
                            [&](const std::stop_token& stop) { code = failureOf([&] { sleepFor(1h, stop); }).code; });
        }
        QCOMPARE(code, "cancelled");
    }

    void aCallGivesItsResultOrItsFailure() {
        QCOMPARE(callOrAbandon({1h}, [] { return 7; }), 7);
        QCOMPARE(failureOf([] { callOrAbandon({1h}, []() -> int { throw wrongUsage({}); }); }).code, "usage");
    }

    void nothingWaitsForAnAbandonedCall() {
        const auto gate = std::make_shared<QSemaphore>();
        const auto stuck = [gate] { return gate->tryAcquire(1, -1); };
        std::stop_source stop;
        stop.request_stop();
        QVERIFY(!callOrAbandon({1ms}, stuck));
        QVERIFY(!callOrAbandon({1h, stop.get_token()}, stuck));
        waitForAllWork();
        gate->release(2);
    }
};

READERDESK_TEST(ParallelTest)

} // namespace readerdesk::testing

#include "parallel_test.moc"
