#include "tests/gui/console.h"

#include <QAction>
#include <QComboBox>
#include <QSpinBox>

namespace readerdesk::testing {

class DecisionsTest : public QObject {
    Q_OBJECT

    static void confirmWithReason(const Console& console, const QString& reason, const QString& outcome) {
        console.type("reason", reason);
        console.click("confirm");
        EVENTUALLY_SHOWS(Console::dialog(), outcome);
        Console::dialog()->close();
    }

private slots:
    void supportIsToldBeforePromisingACourtesyAndThenGivesOne() {
        Console console;
        const auto reader = console.world.reader();
        console.world.subscribe(reader, sandbox::day, {.prices = {"price_offer"}});
        console.open(Role::Support);
        console.search(reader.email);
        EVENTUALLY_SHOWS(console.get("verdict"), "Escalate");
        console.find<QAction>("courtesy")->trigger();
        EVENTUALLY_SHOWS(Console::dialog(), "Promise none");
        Console::dialog()->close();

        console.run(Role::Engineer, {"reconcile", "--all", "--yes", "--reason", "nightly"});
        Console::press(Qt::Key_F5);
        console.click("otherStep");
        EVENTUALLY_SHOWS(Console::dialog(), "name the one to give");
        console.get<QComboBox>("plan")->setCurrentText("Digital monthly");
        console.get<QSpinBox>("days")->setValue(20);
        EVENTUALLY_SHOWS(Console::dialog(), "at most 14 days");
        console.get<QSpinBox>("days")->setValue(3);
        console.screenshot("courtesy-preview");
        confirmWithReason(console, "waits for a plan", "The reader has access until");
        QVERIFY(console.world.grants(reader));
        EVENTUALLY_SHOWS(console.get("verdict"), "Has courtesy access until");
        console.screenshot("courtesy-given");
    }

    void anEngineerDecidesAHoldAndBlocks() {
        Console console;
        const auto reader = console.world.reader();
        console.world.change(console.world.subscribe(reader, 9 * sandbox::day), sandbox::day, {{"status", "paused"}});
        console.open(Role::Engineer);
        console.search(reader.email);
        EVENTUALLY_SHOWS(console.get("verdict"), "Decide…");
        console.click("nextStep");
        console.get("end");
        console.screenshot("decide");
        console.click("end");
        confirmWithReason(console, "the trial is over", "no access now");
        QVERIFY(!console.world.grants(reader));

        EVENTUALLY_SHOWS(console.get("verdict"), "No access");
        console.find<QAction>("block")->trigger();
        confirmWithReason(console, "shared <b>the login</b>", "The reader is blocked");
        EVENTUALLY_SHOWS(console.get("verdict"), "shared <b>the login</b>");
        console.screenshot("blocked");
    }
};

READERDESK_TEST(DecisionsTest)

} // namespace readerdesk::testing

#include "decisions_test.moc"
