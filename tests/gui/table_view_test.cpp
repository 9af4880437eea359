#include "models/core/parallel.h"
#include "tests/gui/console.h"
#include "ui/widgets/table_view.h"

#include <QApplication>
#include <QClipboard>
#include <QScrollBar>

namespace readerdesk::testing {

class TableViewTest : public QObject {
    Q_OBJECT

    /// The numbers below `count`, and their last digits.
    struct Numbers {
        explicit Numbers(int count) {
            replace(0, count);
            view.identifyRowsBy({"number"});
            view.resize(400, 400);
            view.show();
        }

        void replace(int first, int end) {
            QList<qint64> rows(end - first);
            std::iota(rows.begin(), rows.end(), first);
            model.setRows(rows);
        }

        void click(int row, Qt::KeyboardModifiers keys = {}) {
            view.scrollTo(model.index(row, 0));
            QTest::mouseClick(view.viewport(), Qt::LeftButton, keys, view.visualRect(model.index(row, 0)).center());
        }

        QList<qint64> selected() const {
            QList<qint64> values = model.at(view.selectedRows());
            std::ranges::sort(values);
            return values;
        }

        ui::Workspace workspace;
        items::ListModel<qint64> model{{{.key = "number", .number = [](qint64 value) { return value; }},
                                        {.key = "digit", .number = [](qint64 value) { return value % 10; }}}};
        ui::TableView view{workspace, &model, "numbers", "Numbers"};
    };

private slots:
    void clicksSelectAsInAnyTable() {
        Numbers table(20);
        table.click(2);
        table.click(6, Qt::ShiftModifier);
        table.click(4, Qt::ShiftModifier);
        QCOMPARE(table.selected(), (QList<qint64>{2, 3, 4}));
        table.click(3, Qt::ControlModifier);
        table.click(8, Qt::ControlModifier);
        QCOMPARE(table.selected(), (QList<qint64>{2, 4, 8}));
        QTest::keyClick(&table.view, Qt::Key_Down);
        QCOMPARE(table.selected(), QList<qint64>{9});
        table.view.clearSelection();
        QVERIFY(table.selected().isEmpty());
    }

    void aLongSelectionOutlastsASortAndIsDrawnWhereverOneLooks() {
        Numbers table(5000);
        table.click(0);
        table.click(2499, Qt::ShiftModifier);
        const QList<qint64> chosen = table.selected();
        QCOMPARE(chosen.size(), 2500);
        table.view.sortByColumn(1, Qt::AscendingOrder);
        EVENTUALLY(table.model.at(1) == 10);
        QCOMPARE(table.selected(), chosen);
        for (const int top : {4740, 0, 2245}) {
            table.view.verticalScrollBar()->setValue(top);
            for (int row = top; row < top + 15; ++row) {
                QCOMPARE(table.view.selectionModel()->isRowSelected(row), table.model.at(row) < 2500);
            }
        }
        table.view.scrollToBottom();
        table.view.clearSelection();
        QVERIFY(table.selected().isEmpty());
    }

    void aLongSelectionReturnsToTheSameRowsAndNoOthers() {
        Numbers table(5000);
        table.view.sortByColumn(0, Qt::DescendingOrder);
        table.view.selectAll();
        table.replace(0, 0);
        table.replace(500, 5500);
        table.replace(1000, 6000);
        EVENTUALLY(table.selected().size() == 4000);
        QCOMPARE(table.selected().last(), 4999);
    }

    void aChoiceMadeMeanwhileIsNotUndone() {
        Numbers table(5000);
        table.view.selectAll();
        table.replace(0, 5000);
        table.click(7);
        waitForAllWork();
        QCoreApplication::processEvents();
        QCOMPARE(table.selected(), QList<qint64>{7});
    }

    void aLongSelectionIsCopiedWhole() {
        Numbers table(5000);
        table.view.selectAll();
        QTest::keyClick(&table.view, Qt::Key_C, Qt::ControlModifier);
        EVENTUALLY(QApplication::clipboard()->text().split('\n', Qt::SkipEmptyParts).size() == 5000);
    }
};

READERDESK_TEST(TableViewTest)

} // namespace readerdesk::testing

#include "table_view_test.moc"
