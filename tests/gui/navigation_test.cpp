#include "tests/gui/page_steps.h"

#include <QAction>
#include <QDialog>
#include <QScrollBar>
#include <QTabWidget>

namespace readerdesk::testing {

class NavigationTest : public QObject {
    Q_OBJECT

    static void openVerified(const Console& console, const sandbox::Reader& reader) {
        console.search(reader.email);
        EVENTUALLY_SHOWS(console.page(), reader.email);
        EVENTUALLY_SHOWS(console.page(), "Checked with Stripe");
    }

private slots:
    void backAndForwardReturnToEachReaderAndPageAsItWasLeft() {
        Console console;
        const sandbox::Reader first = console.world.reader();
        const sandbox::Subscription subscription = console.world.subscribe(first, 2 * sandbox::year);
        for (int month = 0; month < 22; ++month) {
            console.world.renew(subscription);
        }
        const sandbox::Reader second = console.world.lapsed(sandbox::Fate::Raise).reader;
        console.open(Role::None);
        QVERIFY(!console.find("goBack")->isEnabled());
        openVerified(console, first);
        auto* timeline = console.get<QAbstractItemView>("timeline");
        const auto standing = [timeline] {
            return std::pair(timeline->currentIndex().row(), timeline->verticalScrollBar()->value());
        };
        console.clickRow("timeline", 19);
        const std::pair<int, int> left = standing();
        QVERIFY(left.second > 0);
        openVerified(console, second);
        console.find<QTabWidget>("readerTabs")->setCurrentIndex(1);
        console.showPage("parked");

        console.click("goBack");
        EVENTUALLY_SHOWS(console.page(), second.email);
        QTest::mouseClick(console.page(), Qt::BackButton);
        EVENTUALLY_SHOWS(console.page(), first.email);
        EVENTUALLY_SHOWS(console.page(), "Checked with Stripe");
        QCOMPARE(standing(), left);
        QCOMPARE(console.find("search")->property("text"), "");

        Console::press(Qt::ALT | Qt::Key_Right);
        EVENTUALLY_SHOWS(console.page(), second.email);
        QCOMPARE(console.find<QTabWidget>("readerTabs")->currentIndex(), 1);
        QVERIFY(console.find("goForward")->isEnabled());
        console.showPage("activity");
        QVERIFY(!console.find("goForward")->isEnabled());
    }

    void theFocusLandsInThePageAfterAChangeOfPageAndAfterADialog() {
        Console console;
        console.world.lapsed(sandbox::Fate::Raise);
        console.open(Role::Engineer);
        console.showPage("parked");
        EVENTUALLY(QApplication::focusWidget() == console.get("parkedGroups"));
        console.clickRow("parkedRows", 0);
        Console::press(Qt::Key_Return);
        EVENTUALLY(QApplication::focusWidget() == console.get("nextStep"));

        Console::press(Qt::Key_Return);
        console.get("reason");
        Console::dialog()->close();
        console.window()->activateWindow();
        EVENTUALLY(QApplication::focusWidget() == console.find("nextStep"));

        Console::press(Qt::Key_Return);
        confirm(console);
        EVENTUALLY(textIn(console.find("close")) == "Close");
        console.click("close");
        console.window()->activateWindow();
        EVENTUALLY_SHOWS(console.page(), "Has access");
        EVENTUALLY(console.page()->isAncestorOf(QApplication::focusWidget()) &&
                   QApplication::focusWidget()->isVisible());
    }

    void noShortcutOpensASecondDialog() {
        Console console;
        console.open(Role::None);
        Console::press(Qt::Key_F1);
        console.get("facts");
        // As when the key comes before the desktop has activated the dialog.
        for (QAction* action : console.window()->findChildren<QAction*>()) {
            if (!action->shortcut().isEmpty()) {
                QShortcutEvent pressed(action->shortcut(), 0);
                QCoreApplication::sendEvent(action, &pressed);
            }
        }
        Console::press(Qt::Key_F1);
        QCOMPARE(console.window()->findChildren<QDialog*>().size(), 1);
    }
};

READERDESK_TEST(NavigationTest)

} // namespace readerdesk::testing

#include "navigation_test.moc"
