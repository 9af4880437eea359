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
        // A hidden button gets its text when it is needed.
        const bool unused = widget->inherits("QAbstractButton") && !widget->isVisible();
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

} // namespace

class AccessibilityTest : public QObject {
    Q_OBJECT

private slots:
    void everyControlHasANameAndEveryPageFitsASmallScreen() {
        Console console;
        const sandbox::Lapse lapse = console.world.lapsed(sandbox::Fate::Lost);
        console.open(Role::Engineer);
        console.search(lapse.reader.email);
        for (const ui::PageEntry& entry : ui::pageEntries()) {
            console.showPage(entry.name);
            ui::Job::waitForAll();
            QCoreApplication::processEvents();
            QCOMPARE(namelessControls(console.window()).join('\n'), "");
            const QSize least = console.window()->minimumSizeHint();
            QVERIFY2(least.width() <= 1366 && least.height() <= 700, qPrintable(entry.name));
        }
        console.find<QAction>("settings")->trigger();
        QCOMPARE(namelessControls(console.get("settingsDialog")).join('\n'), "");
    }
};

READERDESK_TEST(AccessibilityTest)
#include "accessibility_test.moc"
