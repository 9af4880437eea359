#include "models/items/roles.h"
#include "models/items/timeline_model.h"
#include "models/wording/times.h"
#include "tests/support/runner.h"

#include <QAbstractItemModelTester>

using namespace readerdesk;
using items::TimelineModel;

class TimelineModelTest : public QObject {
    Q_OBJECT

    static std::shared_ptr<const Timeline> sample() {
        const Instant noon = *parseInstant("2026-01-01T12:00:00Z");
        const auto delivered = [noon](const QString& key, Duration delay, Tone tone) {
            return TimelineEntry{.key = key,
                                 .at = noon,
                                 .tone = tone,
                                 .late = delay > 1h,
                                 .event = StripeEvent{.type = "<b>" + key},
                                 .webhook = WebhookRow{.receivedAt = noon + delay}};
        };
        return std::make_shared<Timeline>(Timeline{
            {delivered("prompt", 1min, Tone::Good),
             delivered("slow", 48h, Tone::Warning),
             {.kind = TimelineEntry::Kind::AccessLapsed, .key = "lapse", .at = noon + 1h, .tone = Tone::Problem},
             {.kind = TimelineEntry::Kind::Reconciliation, .key = "touch", .at = noon + 2h, .touch = Touch{}}}});
    }

    static QStringList keys(const TimelineModel& model) {
        QStringList found;
        for (int row = 0; row < model.rowCount(); ++row) {
            found << model.at(row)->key;
        }
        return found;
    }

private slots:
    void filtersBySourceAndProblem() {
        TimelineModel model;
        const QAbstractItemModelTester tester(&model);
        model.setTimeline(sample());
        QCOMPARE(model.rowCount(), 4);
        model.setFilter({.problemsOnly = true});
        QCOMPARE(keys(model), (QStringList{"slow", "lapse"}));
        model.setFilter({items::EntrySource::Stripe, true});
        QCOMPARE(keys(model), QStringList{"slow"});
        QCOMPARE(model.rowOf("lapse"), -1);
        model.setFilter({items::EntrySource::Repair});
        model.setTimeline(sample());
        QCOMPARE(keys(model), QStringList{"touch"});
        model.setTimeline(std::make_shared<Timeline>());
        QCOMPARE(model.rowCount(), 0);
    }

    void showsArrivalBesideTheEventsOwnTime() {
        TimelineModel model;
        const QAbstractItemModelTester tester(&model);
        model.setTimeline(sample());
        const auto cell = [&model](int row, int column) { return model.index(row, column).data().toString(); };
        QCOMPARE(cell(0, TimelineModel::When), momentText(model.at(0)->at, Zone::Local));
        model.setZone(Zone::Utc);
        QCOMPARE(cell(0, TimelineModel::When), "1 Jan 2026 12:00");
        QCOMPARE(cell(0, TimelineModel::Arrived), "12:01");
        QCOMPARE(cell(1, TimelineModel::Arrived), "3 Jan 12:00");
        QCOMPARE(cell(2, TimelineModel::Arrived), "");
        QCOMPARE(cell(1, TimelineModel::Standing), "handled, late");
        QCOMPARE(model.index(2, TimelineModel::Standing).data(items::toneRole).value<Tone>(), Tone::Problem);
        QVERIFY(model.index(0, TimelineModel::What).data(Qt::ToolTipRole).toString().contains("&lt;b&gt;"));
    }

    void findsARowAfterSorting() {
        TimelineModel model;
        const QAbstractItemModelTester tester(&model);
        model.setTimeline(sample());
        model.sort(TimelineModel::When, Qt::DescendingOrder);
        QCOMPARE(model.rowOf("touch"), 0);
    }

    void copiesNoEntryOfALongTimeline() {
        const auto timeline = std::make_shared<const Timeline>(Timeline{QList<TimelineEntry>(10'000)});
        TimelineModel model;
        model.setTimeline(timeline);
        QCOMPARE(model.at(9'999).entry, &timeline->entries.last());
    }
};

READERDESK_TEST(TimelineModelTest)
#include "timeline_model_test.moc"
