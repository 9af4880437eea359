#include "models/items/roles.h"
#include "models/items/table_export.h"
#include "models/items/timeline_model.h"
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
                                 .event = StripeEvent{.type = "<b>" + key, .subscriptionId = "sub_1"},
                                 .webhook = WebhookRow{.receivedAt = noon + delay}};
        };
        return std::make_shared<Timeline>(Timeline{
            {delivered("prompt", 1min, Tone::Good),
             delivered("slow", 48h, Tone::Warning),
             {.kind = TimelineEntry::Kind::AccessLapsed, .key = "lapse", .at = noon + 1h, .tone = Tone::Problem},
             {.kind = TimelineEntry::Kind::Reconciliation, .key = "touch", .at = noon + 2h, .touch = Touch{}}}});
    }

    static void fill(TimelineModel& model, const std::shared_ptr<const Timeline>& timeline = sample()) {
        model.setTimeline(timeline, episodesOf(*timeline));
    }

    static QStringList keys(const TimelineModel& model) {
        QStringList found;
        for (int row = 0; row < model.rowCount(); ++row) {
            found << model.at(row).key();
        }
        return found;
    }

private slots:
    void showsTheNewestFirstWithAProblemOpen() {
        TimelineModel model;
        const QAbstractItemModelTester tester(&model);
        fill(model);
        QCOMPARE(keys(model), (QStringList{"touch", "lapse", "episode:prompt", "slow", "prompt"}));
        model.setOpen(2, false);
        fill(model);
        QCOMPARE(model.rowCount(), 3);
        QVERIFY(model.index(2, TimelineModel::What).data(Qt::AccessibleTextRole).toString().endsWith("closed"));
        QCOMPARE(model.reveal("prompt"), 4);
    }

    void aFilterListsEntriesOneByOne() {
        TimelineModel model;
        const QAbstractItemModelTester tester(&model);
        fill(model);
        model.setFilter({.problemsOnly = true});
        QCOMPARE(keys(model), (QStringList{"lapse", "slow"}));
        model.setFilter({items::EntrySource::Stripe, true});
        QCOMPARE(keys(model), QStringList{"slow"});
        QCOMPARE(model.reveal("lapse"), -1);
        model.setFilter({items::EntrySource::Repair});
        fill(model);
        QCOMPARE(keys(model), QStringList{"touch"});
        fill(model, std::make_shared<Timeline>());
        QCOMPARE(model.rowCount(), 0);
    }

    void anEpisodesLineHasItsDayAndItsWorstStatus() {
        TimelineModel model;
        fill(model);
        model.setZone(Zone::Utc);
        const auto cell = [&model](int row, int column) { return model.index(row, column).data().toString(); };
        QCOMPARE(cell(2, TimelineModel::When), "1 Jan 12:00");
        QCOMPARE(cell(3, TimelineModel::When), "12:00");
        QCOMPARE(cell(2, TimelineModel::Standing), "handled, late");
        QCOMPARE(model.index(1, TimelineModel::Standing).data(items::toneRole).value<Tone>(), Tone::Problem);
        QVERIFY(model.index(4, TimelineModel::What).data(Qt::ToolTipRole).toString().contains("&lt;b&gt;"));
    }

    void anExportHasEveryEntryOnceWithItsArrival() {
        const QJsonArray rows = items::toJson(items::timelineTable(sample(), {}));
        QCOMPARE(rows.size(), 4);
        QCOMPARE(rows[1].toObject().value("received_at").toString(), "2026-01-03T12:00:00Z");
    }

    void copiesNoEntryOfALongTimeline() {
        const auto timeline = std::make_shared<const Timeline>(Timeline{QList<TimelineEntry>(10'000)});
        TimelineModel model;
        fill(model, timeline);
        QCOMPARE(model.at(0).entry, &timeline->entries.last());
    }
};

READERDESK_TEST(TimelineModelTest)
#include "timeline_model_test.moc"
