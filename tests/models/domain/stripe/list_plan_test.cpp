#include "models/domain/stripe/list_plan.h"
#include "tests/support/runner.h"

#include <QRandomGenerator>

namespace readerdesk::testing {

class ListPlanTest : public QObject {
    Q_OBJECT

    static constexpr qint64 today = 1'800'000'000;
    static constexpr qint64 oneDay = 86'400;

    struct Reading {
        QList<int> timesGiven; ///< Of each object
        qint64 requests = 0;
        qint64 rounds = 0; ///< The longest chain of requests that waited for one another
        qsizetype mostAtOnce = 0;
        bool claimedTooMuch = false;
    };

    /// Lists objects made at these times, ten a page. An id is a position. With `shuffle`, answers come in any order.
    static Reading readAll(QList<qint64> times, const QList<TimeRange>& ranges, QRandomGenerator* shuffle = nullptr) {
        std::ranges::sort(times);
        const auto firstFrom = [&](Instant at) {
            return std::ranges::lower_bound(times, at, {}, fromUnix) - times.begin();
        };
        Reading reading{.timesGiven = QList<int>(times.size())};
        ListPlan plan(ranges);
        for (QList<std::pair<ListSlice, qint64>> asked;; ++reading.requests) {
            while (const std::optional<ListSlice> slice = plan.next()) {
                asked.append({*slice, reading.rounds + 1});
            }
            if (asked.isEmpty()) {
                return reading;
            }
            reading.mostAtOnce = std::max(reading.mostAtOnce, asked.size());
            const auto [slice, round] = asked.takeAt(shuffle ? shuffle->bounded(asked.size()) : 0);
            reading.rounds = round;
            const qsizetype floor = firstFrom(slice.created.from);
            const qsizetype end = slice.after.isEmpty() ? firstFrom(slice.created.until) : slice.after.toLongLong();
            const qsizetype last = std::max(floor, end - 10);
            for (qsizetype position = last; position < end; ++position) {
                ++reading.timesGiven[position];
            }
            const TimeRange whole =
                plan.note(slice, last > floor ? std::optional(FullPage{fromUnix(times[end - 1]), fromUnix(times[last]),
                                                                       QString::number(last)})
                                              : std::nullopt);
            const qsizetype from = firstFrom(whole.from);
            reading.claimedTooMuch |= reading.timesGiven.mid(from, firstFrom(whole.until) - from).contains(0);
        }
    }

    static QList<qint64> spread(QRandomGenerator& random, qint64 count, qint64 newestAgo, qint64 length) {
        QList<qint64> times(count);
        std::ranges::generate(times, [&] { return today - newestAgo - random.bounded(length); });
        return times;
    }

    static QList<ListSlice> slicesAfter(const TimeRange& range, qint64 newest, qint64 oldest) {
        ListPlan plan({range});
        plan.note(*plan.next(), FullPage{fromUnix(newest), fromUnix(oldest), "last"});
        QList<ListSlice> slices;
        while (const std::optional<ListSlice> slice = plan.next()) {
            slices.append(*slice);
        }
        return slices;
    }

private slots:
    void aListOfOnePageTakesOneRequest() {
        ListPlan plan({allTime});
        QCOMPARE(plan.next(), ListSlice({allTime, {}}));
        QVERIFY(!plan.next());
        QCOMPARE(plan.note({allTime, {}}, std::nullopt), allTime);
        QVERIFY(!plan.next());
    }

    void aShortRestIsNotCut() {
        const TimeRange range{fromUnix(1000), fromUnix(1601)};
        QCOMPARE(slicesAfter(range, 1600, 1500), QList<ListSlice>({{range, "last"}}));
    }

    void aLongRestIsCutByThePagesDensityAndStaysOpen() {
        const QList<ListSlice> expected = {{{fromUnix(today - 400), allTime.until}, "last"},
                                           {{fromUnix(today - 700), fromUnix(today - 400)}, {}},
                                           {{allTime.from, fromUnix(today - 700)}, {}}};
        QCOMPARE(slicesAfter(allTime, today, today - 100), expected);
    }

    void aCrowdedSecondGetsItsOwnSliceAndIsNeverCut() {
        const TimeRange crowded{fromUnix(today), allTime.until};
        QCOMPARE(slicesAfter(allTime, today, today).first(), ListSlice({crowded, "last"}));
        QCOMPARE(slicesAfter(crowded, today, today), QList<ListSlice>({{crowded, "last"}}));
    }

    void skewedAccountsAreReadSideBySide() {
        QRandomGenerator random(1);
        QList<qint64> growing;
        for (qint64 years = 1; years <= 8; ++years) {
            growing += spread(random, 5120 >> years, 0, years * 365 * oneDay);
        }
        const QList<QList<qint64>> accounts = {
            spread(random, 5000, 0, 28 * oneDay), growing, growing + spread(random, 400, 900 * oneDay, 1),
            growing + spread(random, 5000, 3000 * oneDay, 3600), growing + spread(random, 500, 0, 60)};
        for (const QList<qint64>& times : accounts) {
            const Reading reading = readAll(times, {allTime});
            const qint64 pages = times.size() / 10;
            QVERIFY2(reading.rounds * 6 <= pages, qPrintable(QString("%1 for %2").arg(reading.rounds).arg(pages)));
            QVERIFY(reading.requests <= pages * 6 / 5);
        }
    }

    void everyObjectComesOnceWhateverTheSkewAndTheOrderOfAnswers() {
        for (quint32 seed = 0; seed < 200; ++seed) {
            QRandomGenerator random(seed);
            const auto anyLength = [&] { return 1 + random.bounded(qint64(1) << random.bounded(28)); };
            QList<qint64> times;
            for (int clumps = random.bounded(6); clumps > 0; --clumps) {
                const qint64 count = random.bounded(300);
                const qint64 ago = anyLength();
                times += spread(random, count, ago, anyLength());
            }
            std::ranges::sort(times);
            const qint64 gapFrom = today - anyLength();
            const TimeRange gap{fromUnix(gapFrom), fromUnix(gapFrom + (seed % 2 == 0 ? 0 : anyLength()))};
            const Reading reading = readAll(times, subtractRanges(allTime, {gap}), &random);

            QList<int> expected;
            std::ranges::transform(times, std::back_inserter(expected),
                                   [&](qint64 time) { return gap.contains(fromUnix(time)) ? 0 : 1; });
            const QByteArray which = "seed " + QByteArray::number(seed);
            QVERIFY2(reading.timesGiven == expected && !reading.claimedTooMuch, which);
            QVERIFY2(reading.mostAtOnce <= ListPlan::mostAtOnce, which);
            QVERIFY2(reading.requests <= times.size() / 8 + ListPlan::mostAtOnce + 2, which);
        }
    }
};

READERDESK_TEST(ListPlanTest)

} // namespace readerdesk::testing

#include "list_plan_test.moc"
