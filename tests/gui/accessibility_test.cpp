#include "models/core/parallel.h"
#include "tests/gui/console.h"

#include <QAccessible>
#include <QAction>

using namespace readerdesk;
using namespace readerdesk::testing;

namespace {

/// Qt makes these inside a control, and speaks for them itself.
bool isPartOfAControl(const QWidget* widget) {
    for (const QWidget* above = widget->parentWidget(); above != nullptr; above = above->parentWidget()) {
        if (above->inherits("QComboBox") || above->inherits("QAbstractSpinBox") || above->inherits("QLineEdit") ||
            above->inherits("QAbstractItemView") || above->inherits("QTabBar")) {
            return true;
        }
    }
    return false;
}

/// The controls that the keyboard can reach, hidden ones too, for which a screen reader would have no word.
QStringList namelessControls(const QWidget* root) {
    QStringList nameless;
    for (QWidget* widget : root->findChildren<QWidget*>()) {
        // A hidden button or tab bar gets its text when it is needed.
        const bool unused =
            (widget->inherits("QAbstractButton") || widget->inherits("QTabBar")) && !widget->isVisible();
        if ((widget->focusPolicy() & Qt::TabFocus) == 0 || isPartOfAControl(widget) || unused) {
            continue;
        }
        if (widget->accessibleName().isEmpty() &&
            (widget->inherits("QComboBox") ||
             QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty())) {
            nameless.append(QString("%1 “%2” in %3")
                                .arg(widget->metaObject()->className(), widget->objectName(),
                                     widget->parentWidget()->metaObject()->className()));
        }
    }
    return nameless;
}

/// Where Tab leads from the search box, until it is back there or goes round in circles.
QList<QWidget*> tabStops(const Console& console) {
    QList<QWidget*> stops;
    console.find("search")->setFocus();
    for (int presses = 0; presses < 200 && !stops.contains(console.find("search")); ++presses) {
        Console::press(Qt::Key_Tab);
        stops.append(QApplication::focusWidget());
    }
    return stops;
}

} // namespace

class AccessibilityTest : public QObject {
    Q_OBJECT

private slots:
    void everyControlHasANameAndEveryPageWorksByKeyboardOnASmallScreen() {
        Console console;
        const sandbox::Lapse lapse = console.world.lapsed(sandbox::Fate::Lost);
        console.world.lapsed(sandbox::Fate::Raise);
        console.open(Role::Engineer);
        console.search(lapse.reader.email);
        for (const ui::PageEntry& entry : ui::pageEntries()) {
            console.showPage(entry.name);
            for (int step = 0; step < 3; ++step) { // One answer can start the next job
                waitForAllWork();
                QCoreApplication::processEvents();
            }
            QCOMPARE(namelessControls(console.window()).join('\n'), "");
            const QList<QWidget*> stops = tabStops(console);
            QVERIFY2(stops.last() == console.find("search") && stops.contains(console.find("sidebar")),
                     qPrintable(entry.name));
            QVERIFY2(console.page()->isAncestorOf(stops.first()), qPrintable(entry.name));
            const QSize least = console.window()->minimumSizeHint();
            QVERIFY2(least.width() <= 1366 && least.height() <= 700, qPrintable(entry.name));
        }
        console.find<QAction>("settings")->trigger();
        QCOMPARE(namelessControls(console.get("settingsDialog")).join('\n'), "");
    }

    void tabLeavesTheListOfMatchingReaders() {
        Console console;
        console.world.reader("twin@example.test");
        console.world.reader("twin@example.test");
        console.open(Role::None);
        console.search("twin@example.test");
        console.get("candidates");
        QCOMPARE(tabStops(console).last(), console.find("search"));
    }
};

READERDESK_TEST(AccessibilityTest)
#include "accessibility_test.moc"
