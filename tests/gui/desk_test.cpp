#include "tests/gui/console.h"
#include "ui/widgets/table_view.h"

#include <QApplication>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTabWidget>

using namespace readerdesk;
using namespace readerdesk::testing;
using sandbox::Fate;

class DeskTest : public QObject {
    Q_OBJECT

    static void addNote(const Console& console, const QString& text) {
        Console::press(Qt::CTRL | Qt::SHIFT | Qt::Key_N);
        console.get<QPlainTextEdit>("noteText")->setPlainText(text);
        Console::press(Qt::CTRL | Qt::Key_Return);
        EVENTUALLY(!Console::dialog());
    }

    /// Gives the reason, confirms by keyboard, and leaves the dialog once it has said `result`.
    static void confirm(const Console& console, const QString& reason, const QString& result) {
        console.type("reason", reason);
        Console::press(Qt::CTRL | Qt::Key_Return);
        EVENTUALLY_SHOWS(Console::dialog(), result);
        console.click("close");
        EVENTUALLY(!Console::dialog());
    }

private slots:
    void anAgentLeavesANoteEscalatesAndSeesTheOutcome() {
        Console console;
        const auto lapse = console.world.lapsed(Fate::Lost);
        console.open(Role::Support);
        console.search(lapse.reader.email);
        console.get("nextStep");
        QVERIFY(!console.find("deskStrip")->isVisible());
        addNote(console, "Rang <b>twice</b>\nand prefers the post");
        EVENTUALLY_SHOWS(console.get("deskStrip"), "Rang <b>twice</b> and prefers the post");

        console.click("escalate");
        EVENTUALLY_SHOWS(Console::dialog(), "No alert webhook is set");
        console.screenshot("escalate");
        confirm(console, "Ticket 4821", "nobody was alerted");
        EVENTUALLY_SHOWS(console.get("verdict"), "Ticket 4821");
        QVERIFY(!console.find("closeEscalation")->isVisible());
        console.click("escalate");
        EVENTUALLY_SHOWS(Console::dialog(), "still waits for an engineer");
        confirm(console, "They rang again", "Your reason is kept");
        EVENTUALLY_SHOWS(console.get("latestNote"), "They rang again");

        console.run(Role::Engineer, {"escalate", lapse.reader.email, "--close", "--yes", "--reason", "Try it now"});
        console.workspace().announceDataChanged();
        EVENTUALLY_SHOWS(console.get("escalationState"), "Try it now");
        console.get("nextStep");
        auto* tabs = console.get<QTabWidget>("readerTabs");
        tabs->setCurrentIndex(tabs->count() - 1);
        QCOMPARE(tabs->tabText(tabs->currentIndex()), "Notes (2)");
        EVENTUALLY_SHOWS(console.get("notes"), "No access, but paid until");
        console.screenshot("notes");
    }

    void aNoteThatWasNotKeptStaysInItsDialog() {
        Console console;
        const auto reader = console.world.reader();
        console.open(Role::Support);
        console.search(reader.email);
        console.click("note");
        auto* text = console.get<QPlainTextEdit>("noteText");
        text->setPlainText(QString(2001, 'x'));
        QVERIFY(!console.get("confirm")->isEnabled() && textIn(Console::dialog()).contains("Too long"));
        text->setPlainText("Wants an invoice");
        console.world.db().run("delete from customers");
        console.click("confirm");
        EVENTUALLY_SHOWS(Console::dialog(), "no such reader");
        QCOMPARE(text->toPlainText(), "Wants an invoice");
        console.screenshot("note");
    }

    void anEngineerWorksTheQueueDown() {
        Console console;
        const auto first = console.world.lapsed(Fate::Lost);
        const auto second = console.world.lapsed(Fate::Raise);
        for (const QString& email : {first.reader.email, second.reader.email}) {
            console.run(Role::Support, {"escalate", email, "--yes", "--reason", "Paid, and locked out"});
        }
        console.open(Role::Engineer);
        console.showPage("escalations");
        EVENTUALLY(textIn(console.get("escalations")).count("Not fixed") == 2);
        console.get("escalations")->setFocus();
        Console::press(Qt::Key_Return);
        console.click("otherStep");
        console.type("reason", "From the queue");
        console.click("confirm");
        EVENTUALLY(console.world.grants(first.reader) && textIn(console.get("close")) == "Close");
        console.click("close");
        EVENTUALLY_SHOWS(console.get("escalationState"), "Fixed since");
        console.screenshot("fixed");

        console.showPage("escalations");
        EVENTUALLY_SHOWS(console.get("escalations"), "Fixed");
        console.screenshot("escalations");
        Console::press(Qt::CTRL | Qt::SHIFT | Qt::Key_X);
        confirm(console, "Restored", "Closed 1 escalation.");
        EVENTUALLY_SHOWS(console.get("escalationDetails"), second.reader.email);
        Console::press(Qt::CTRL | Qt::SHIFT | Qt::Key_X);
        confirm(console, "Refunded", "Closed 1 escalation.");
        EVENTUALLY_SHOWS(console.page(), "Nobody is waiting");
        console.get<QTabWidget>("escalationTabs")->setCurrentIndex(1);
        EVENTUALLY_SHOWS(console.get("closedEscalations"), "Restored");
    }

    void aPayerWithNoAccountIsNoDeadEnd() {
        Console console;
        const QString customer = console.world.stripeCustomer("only@example.org", {{"name", "Only Stripe"}});
        console.world.invoice(console.world.subscribe({.stripeId = customer}, sandbox::day), sandbox::day);
        const auto reader = console.world.reader();
        console.open(Role::Engineer);
        console.search("only@example.org");
        EVENTUALLY_SHOWS(console.get("stranger"), "the site has no account for them");
        addNote(console, "Signs in with a work address");
        EVENTUALLY_SHOWS(console.get("latestNote"), "work address");
        console.click("escalate");
        confirm(console, "Please link", "Escalated");
        EVENTUALLY_SHOWS(console.get("escalationState"), "Please link");
        console.screenshot("stranger");
        console.get<QTabWidget>("strangerTabs")->setCurrentIndex(1);
        EVENTUALLY_SHOWS(console.get("strangerPayments"), "$9.00");

        console.click("linkStranger");
        QTest::keyClicks(console.get("whoseDialog")->focusWidget(), reader.email + '\r');
        console.type("reason", "Same person");
        console.click("confirm");
        EVENTUALLY_SHOWS(console.get("readerName"), reader.email);
        EVENTUALLY_SHOWS(console.get("latestNote"), "work address");
    }
};

READERDESK_TEST(DeskTest)
#include "desk_test.moc"
