#include "models/core/parallel.h"
#include "tests/gui/console.h"
#include "ui/widgets/labels.h"

#include <QAccessible>
#include <QAction>
#include <QScrollArea>
#include <QScrollBar>
#include <QTabWidget>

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

void settle() {
    for (int step = 0; step < 4; ++step) { // One answer can start the next job
        waitForAllWork();
        QCoreApplication::processEvents();
    }
}

/// What is wrong with how `root` is laid out, a line each.
QStringList faultsOfLayout(const QWidget* root) {
    QStringList faults = namelessControls(root);
    int filled = 0;
    for (const QWidget* widget : root->findChildren<QWidget*>()) {
        if (!widget->isVisible() || widget->window() != root) {
            continue;
        }
        filled += ui::isPrimary(widget) && widget->isEnabled() ? 1 : 0;
        const auto* area = qobject_cast<const QScrollArea*>(widget);
        if (area != nullptr && area->horizontalScrollBar()->maximum() > 0) {
            faults.append(widget->objectName() + " is too wide");
        }
        if (widget->inherits("QPushButton") && (!widget->parentWidget()->rect().contains(widget->geometry()) ||
                                                widget->height() < widget->minimumSizeHint().height())) {
            faults.append(widget->objectName() + " is cut off");
        }
    }
    return filled > 1 ? faults << "more than one button is filled" : faults;
}

/// Of the page in view, on each of its tabs.
QStringList faultsOfTabs(const Console& console, const QString& name) {
    auto* tabs = console.page()->findChild<QTabWidget*>();
    QStringList faults;
    for (int tab = tabs == nullptr ? 0 : tabs->count() - 1; tab >= 0; --tab) {
        if (tabs != nullptr) {
            tabs->setCurrentIndex(tab);
        }
        settle();
        const QString where = QString("%1-%2").arg(name).arg(tab);
        console.screenshot(where);
        for (const QString& fault : faultsOfLayout(console.window())) {
            faults.append(where + ": " + fault);
        }
    }
    return faults;
}

} // namespace

class AccessibilityTest : public QObject {
    Q_OBJECT

private slots:
    void everyPageAndDialogHasNamesWorksByKeyboardAndFitsASmallScreen() {
        Console console;
        console.world.subscribe(console.world.reader(), sandbox::day, {.prices = {"price_winter"}}); // A run holds it
        console.world.lapsed(sandbox::Fate::Lost);
        console.run(Role::Engineer, {"reconcile", "--all", "--yes", "--reason", "nightly"});
        const sandbox::Lapse parked = console.world.lapsed(sandbox::Fate::Raise);
        console.run(Role::Support, {"escalate", parked.reader.email, "--yes", "--reason", "Ticket 4711: paid twice"});
        console.open(Role::Engineer);
        console.workspace().showPage("audit", "168");
        console.workspace().showPage("reconciliation", "locked_out");
        console.search(parked.reader.email);
        QStringList faults;
        // A laptop's screen, half of it, and all of it at a scale of 200%.
        for (const QSize size : {QSize(1366, 730), QSize(683, 730), QSize(683, 350)}) {
            const QString suffix = QString("-%1x%2").arg(size.width()).arg(size.height());
            console.window()->resize(size);
            for (const ui::PageEntry& entry : ui::pageEntries()) {
                console.showPage(entry.name);
                faults += faultsOfTabs(console, entry.name + suffix);
                QVERIFY2(console.window()->size() == size, qPrintable(entry.name + suffix));
                const QList<QWidget*> stops = tabStops(console);
                QVERIFY2(stops.last() == console.find("search") && stops.contains(console.find("sidebar")),
                         qPrintable(entry.name));
                QVERIFY2(console.page()->isAncestorOf(stops.first()), qPrintable(entry.name));
            }
            console.showPage("reader");
            const QList<std::function<void()>> openers = {[&] { console.find<QAction>("settings")->trigger(); },
                                                          [&] { console.find<QAction>("siteAndAccess")->trigger(); },
                                                          [&] { console.click("nextStep"); },
                                                          [] { Console::press(Qt::Key_F1); }};
            for (const auto& open : openers) {
                open();
                settle();
                QWidget* dialog = Console::dialog();
                const QString where = dialog->objectName() + suffix;
                console.screenshot(where);
                QVERIFY2(dialog->size().boundedTo(size) == dialog->size(), qPrintable(where));
                for (const QString& fault : faultsOfLayout(dialog)) {
                    faults.append(where + ": " + fault);
                }
                dialog->close();
                console.window()->activateWindow();
                EVENTUALLY(QApplication::activeWindow() == console.window());
            }
        }
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join("; ")));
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
