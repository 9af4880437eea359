#include "tests/gui/console.h"

#include <QApplication>
#include <QClipboard>

namespace readerdesk::testing {

class LadderTest : public QObject {
    Q_OBJECT

    static sandbox::Lapse lockOut(sandbox::World& world) {
        const auto reader = world.reader();
        const auto subscription = world.subscribe(reader, 9 * sandbox::day);
        world.change(subscription, 2 * sandbox::day, {{"status", "past_due"}});
        return {reader, subscription,
                world.change(subscription, sandbox::day, {{"status", "active"}}, sandbox::Fate::Lost)};
    }

private slots:
    void supportRestoresAReaderOnCashier() {
        Console console("cashier");
        const auto lapse = lockOut(console.world);
        console.open(Role::Support);
        console.search(lapse.reader.email);
        console.click("nextStep");
        console.type("reason", "ticket 4821");
        EVENTUALLY_SHOWS(Console::dialog(), "none of Cashier's events");
        console.screenshot("ladder-preview");
        console.click("confirm");
        EVENTUALLY_SHOWS(Console::dialog(), "Access is restored");
        QVERIFY(console.world.grants(lapse.reader));
        Console::dialog()->close();
        EVENTUALLY_SHOWS(console.get("verdict"), "Repair still open");
        console.screenshot("ladder-restored");
    }

    void withoutSetupTheSitesOwnCommandIsOfferedAndVerified() {
        Console console("pay");
        const auto lapse = lockOut(console.world);
        console.open(Role::None);
        console.search(lapse.reader.email);
        console.click("otherStep");
        console.click("copySyncCommand");
        QVERIFY(QApplication::clipboard()->text().contains(lapse.subscription.id));
        console.screenshot("ladder-command");
        console.world.deliver(lapse.event, console.world.justNow());
        console.click("checkAgain");
        EVENTUALLY_SHOWS(Console::dialog(), "The site and Stripe agree");
    }
};

READERDESK_TEST(LadderTest)

} // namespace readerdesk::testing

#include "ladder_test.moc"
