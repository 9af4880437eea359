#include "models/core/failure.h"
#include "models/items/roles.h"
#include "models/items/table_export.h"
#include "models/items/table_model.h"
#include "tests/support/runner.h"

#include <QAbstractItemModelTester>
#include <QJsonDocument>
#include <QSignalSpy>
#include <QTemporaryDir>

using namespace readerdesk;
using namespace readerdesk::items;

struct Specimen {
    QString name;
    qint64 count = 0;
    MaybeInstant at;
};

namespace {

QList<Column<Specimen>> specimenColumns() {
    return {{.key = "name",
             .title = "Name",
             .text = &Specimen::name,
             .tone = [](const Specimen& row) { return row.count < 0 ? Tone::Problem : Tone::Neutral; }},
            {.key = "count", .title = "Count", .number = &Specimen::count},
            {.key = "at", .title = "When", .time = &Specimen::at}};
}

QString specimenOrder(const ListModel<Specimen>& model) {
    QString names;
    for (int row = 0; row < model.rowCount(); ++row) {
        names += model.at(row).name;
    }
    return names;
}

} // namespace

class TableModelTest : public QObject {
    Q_OBJECT

private slots:
    void sortsAndKeepsTheSelectionOnItsRow() {
        ListModel<Specimen> model(specimenColumns());
        const QAbstractItemModelTester tester(&model);
        model.setRows({{"b", 10, fromUnix(5)}, {"C", 9, {}}, {"a", 100, fromUnix(1)}});
        const QPersistentModelIndex held = model.index(0, 0);
        for (const auto& [column, order] : {std::pair(0, "abC"), {1, "Cba"}, {2, "Cab"}, {-1, "bCa"}}) {
            model.sort(column);
            QCOMPARE(specimenOrder(model), order);
            QCOMPARE(held.data().toString(), "b");
        }
        model.sort(1, Qt::DescendingOrder);
        model.appendRows({{"d", 50, {}}});
        QCOMPARE(specimenOrder(model), "adbC");
        model.setRows({{"x", 1, {}}, {"y", 2, {}}});
        QCOMPARE(specimenOrder(model), "yx");
    }

    void sortsALargeTableLaterAndDropsAStaleOrder() {
        QList<Specimen> rows;
        for (int count = 0; count < 5000; ++count) {
            rows.append(Specimen{.count = count});
        }
        ListModel<Specimen> model(specimenColumns());
        model.setRows(rows);
        model.sort(1, Qt::DescendingOrder);
        QCOMPARE(model.at(0).count, 0);
        QTRY_COMPARE_WITH_TIMEOUT(model.at(0).count, 4999, 60'000);

        model.sort(1);
        model.setRows({{"only", 1, {}}});
        waitForAllWork();
        QCoreApplication::processEvents();
        QCOMPARE(specimenOrder(model), "only");
    }

    void asksForMoreOnce() {
        ListModel<Specimen> model(specimenColumns());
        const QSignalSpy wanted(&model, &TableModel::moreWanted);
        model.setHasMore(true);
        model.fetchMore({});
        model.fetchMore({});
        QCOMPARE(wanted.size(), 1);
    }

    void showsTextAsTextAndTimesInTheChosenZone() {
        ListModel<Specimen> model(specimenColumns());
        const QAbstractItemModelTester tester(&model);
        model.setRows({{"<b>two\nlines</b>", -1, parseInstant("2026-03-08T02:30:00Z")}});
        model.setZone(Zone::Utc);
        QCOMPARE(model.index(0, 0).data().toString(), "<b>two lines</b>");
        QVERIFY(model.index(0, 0).data(Qt::ToolTipRole).toString().contains("&lt;b&gt;"));
        QCOMPARE(model.index(0, 0).data(toneRole).value<Tone>(), Tone::Problem);
        QCOMPARE(model.index(0, 2).data().toString(), "8 Mar 2026 02:30");
        QCOMPARE(model.headerData(2, Qt::Horizontal).toString(), "When (UTC)");
    }

    void exportsCsvThatASpreadsheetWillNotRun_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cell");
        QTest::newRow("plain") << "Zoë" << "Zoë";
        QTest::newRow("quotes") << "a \"b\", c\nd" << "\"a \"\"b\"\", c\nd\"";
        QTest::newRow("formula") << "=1+1" << "'=1+1";
        QTest::newRow("after a space") << " @SUM(A1)" << "' @SUM(A1)";
        QTest::newRow("after a tab") << "\t+1" << "\"'\t+1\"";
        QTest::newRow("after a semicolon") << "a;=1" << "\"a;=1\"";
    }

    void exportsCsvThatASpreadsheetWillNotRun() {
        QFETCH(QString, text);
        QFETCH(QString, cell);
        const QTemporaryDir folder;
        QFile file(folder.filePath("rows.csv"));
        exportTable(tableOf(specimenColumns(), {{text, -3'000'000'000, fromUnix(0)}}), file.fileName());
        QVERIFY(file.open(QIODevice::ReadOnly));
        QCOMPARE(QString(file.readAll()), "name,count,at\r\n" + cell + ",-3000000000,1970-01-01T00:00:00Z\r\n");
    }

    void exportsToTheFileInTheOrderShown() {
        ListModel<Specimen> model(specimenColumns());
        model.setRows({{"=b", 2, {}}, {"a", 1, fromUnix(0)}});
        model.sort(1);
        const QTemporaryDir folder;
        const auto exported = [&](const QString& name) {
            exportTable(model.table(), folder.filePath(name));
            QFile file(folder.filePath(name));
            return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
        };
        QCOMPARE(
            QJsonDocument::fromJson(exported("rows.JSON")).toJson(QJsonDocument::Compact),
            "[{\"at\":\"1970-01-01T00:00:00Z\",\"count\":1,\"name\":\"a\"},{\"at\":null,\"count\":2,\"name\":\"=b\"}]");
        QVERIFY(exported("rows.csv").startsWith("\xEF\xBB\xBFname,count,at\r\na,1,"));
        QVERIFY_THROWS_EXCEPTION(Failure, exported("no/such/folder.csv"));
        QCOMPARE(toClipboardText(model.table(), Zone::Utc), "a\t1\t1 Jan 1970 00:00\n'=b\t2\t");
    }

    void exportsInBatchesAsItDoesWhole() {
        const QTemporaryDir folder;
        const auto content = [&](const QString& name) {
            QFile file(folder.filePath(name));
            return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
        };
        const QList<Specimen> rows = {{"a", 1, {}}, {"b", 2, {}}, {"c", 3, {}}};
        for (const QString ending : {".csv", ".json"}) {
            exportTable(tableOf(specimenColumns(), rows), folder.filePath("whole" + ending));
            TableExport batches(folder.filePath("batches" + ending));
            for (const QList<Specimen>& batch : {QList<Specimen>(), rows.mid(0, 2), rows.mid(2)}) {
                batches.append(tableOf(specimenColumns(), batch));
            }
            batches.commit();
            QVERIFY(content("whole" + ending).contains('3'));
            QCOMPARE(content("batches" + ending), content("whole" + ending));
        }
        exportTable(tableOf(specimenColumns(), {}), folder.filePath("none.json"));
        QVERIFY(QJsonDocument::fromJson(content("none.json")).isArray());
    }
};

READERDESK_TEST(TableModelTest)
#include "table_model_test.moc"
