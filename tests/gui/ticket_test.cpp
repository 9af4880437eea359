#include "models/core/files.h"
#include "tests/gui/console.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QPlainTextEdit>
#include <QStatusBar>
#include <QTemporaryDir>

namespace readerdesk::testing {

/// A day's work, by keyboard alone.
class TicketTest : public QObject {
    Q_OBJECT

    static constexpr QKeyCombination reply = Qt::CTRL | Qt::SHIFT | Qt::Key_C;
    static constexpr QKeyCombination go = Qt::CTRL | Qt::Key_Return;

    static QString focused() { return QApplication::focusWidget() ? QApplication::focusWidget()->objectName() : ""; }

    static void tabTo(const Console& console, const QString& name) {
        EVENTUALLY(console.get(name)->isEnabled());
        for (int presses = 0; presses < 40 && focused() != name; ++presses) {
            Console::press(Qt::Key_Tab);
        }
        QCOMPARE(focused(), name);
    }

    static void typeInto(const QString& name, const QString& text) {
        Console::activateFront();
        EVENTUALLY(focused() == name);
        QTest::keyClicks(QApplication::focusWidget(), text);
    }

    static void awaitWindow() {
        EVENTUALLY(!Console::dialog());
        Console::activateFront();
    }

    static void confirm(const Console& console, const QString& reason, const QString& result) {
        typeInto("reason", reason);
        EVENTUALLY(console.get("confirm")->isEnabled());
        Console::press(go);
        EVENTUALLY_SHOWS(Console::dialog(), result);
        Console::press(Qt::Key_Escape);
        awaitWindow();
    }

private slots:
    void anAgentHelpsAndAnEngineerMends() {
        Console console;
        console.run(Role::Engineer, {"reconcile", "--all", "--yes", "--reason", "nightly"});
        const sandbox::Reader reader = console.world.reader();
        console.world.subscribe(reader, sandbox::day, {.prices = {"price_offer"}});
        console.open(Role::Support);
        QCOMPARE(console.followLink("readerdesk://reader/" + reader.email)["window"], "running");
        EVENTUALLY_SHOWS(console.get("verdict"), "No access");

        tabTo(console, "otherStep");
        Console::press(Qt::Key_Space);
        EVENTUALLY_SHOWS(Console::dialog(), "name the one to give");
        tabTo(console, "plan");
        Console::press(Qt::Key_Down);
        tabTo(console, "reason");
        confirm(console, "waits for a plan", "The reader has access until");
        QVERIFY(console.world.grants(reader));
        EVENTUALLY_SHOWS(console.get("verdict"), "Has courtesy access until");

        Console::press(Qt::CTRL | Qt::SHIFT | Qt::Key_N);
        typeInto("noteText", "Promised an answer by Friday");
        Console::press(go);
        awaitWindow();
        EVENTUALLY_SHOWS(console.get("latestNote"), "by Friday");
        EVENTUALLY(console.get("escalate")->isEnabled());
        Console::press(Qt::CTRL | Qt::SHIFT | Qt::Key_E);
        confirm(console, "The offer has no plan", "nobody was alerted");
        console.close();

        console.world.plan("price_offer");
        console.open(Role::Engineer);
        EVENTUALLY_SHOWS(console.get("escalationsFigure"), "Open escalations: 1.");
        tabTo(console, "escalationsFigure");
        Console::press(Qt::Key_Return);
        EVENTUALLY(focused() == "escalations");
        EVENTUALLY_SHOWS(console.get("escalations"), "The offer has no plan");
        Console::press(Qt::Key_Return);
        console.get("nextStep");
        Console::press(go);
        confirm(console, "The plan is there now", "record was corrected");
        EVENTUALLY_SHOWS(console.get("escalationState"), "Fixed since");
        Console::press(Qt::CTRL | Qt::SHIFT | Qt::Key_X);
        confirm(console, "Added the plan", "Closed 1 escalation.");
        const QJsonObject after = console.run(Role::Support, {"why", reader.email});
        QCOMPARE(after["cause"], "healthy");
        QCOMPARE(after["flags"], QJsonArray());
    }

    void aReplyIsReadChangedAndCopied() {
        const QTemporaryDir templates;
        writeFile(templates.filePath("de.toml"), "letter = 'Hallo, {body}'");
        Console console;
        const sandbox::Lapse lapse = console.world.lapsed(sandbox::Fate::Normal);
        console.open(
            Role::Support,
            {.after =
                 QString("[replies]\nfolder = '%1'\nsign_in_url = 'https://news.example/in'").arg(templates.path())});
        console.search(lapse.reader.email);
        EVENTUALLY_SHOWS(console.page(), "Has access, paid until");
        Console::press(reply);
        typeInto("replyText", "Dear reader. ");
        const auto* text = console.get<QPlainTextEdit>("replyText");
        const QString edited = text->toPlainText();
        QVERIFY(edited.startsWith("Dear reader. Hello,") && edited.contains("https://news.example/in"));
        console.screenshot("reply");

        console.get<QComboBox>("replyLanguage")->setCurrentText("German (de)");
        QVERIFY(text->toPlainText().startsWith("Hallo,") && textIn(Console::dialog()).contains("de.toml lacks"));
        Console::press(Qt::CTRL | Qt::Key_Z);
        Console::press(go);
        awaitWindow();
        QCOMPARE(QApplication::clipboard()->text(), edited);

        // It must never be pasted into the next ticket.
        console.showPage("activity");
        Console::press(reply);
        QCOMPARE(QApplication::clipboard()->text(), "");
        QVERIFY(!Console::dialog() &&
                console.window()->statusBar()->currentMessage().startsWith("There is a reply only"));
        QApplication::clipboard()->setText("the agent's own");
        Console::press(reply);
        QCOMPARE(QApplication::clipboard()->text(), "the agent's own");
    }

    void thereIsAReplyForNobodyAndForAPayerWithNoAccount() {
        Console console;
        console.world.subscribe({.stripeId = console.world.stripeCustomer("only@example.org")}, sandbox::day);
        console.open(Role::None);
        console.search("nobody@example.org");
        EVENTUALLY_SHOWS(console.page(), "No reader found");
        console.click("stateButton");
        QVERIFY(console.get<QPlainTextEdit>("replyText")->toPlainText().contains("could not find an account"));
        Console::press(Qt::Key_Escape);
        awaitWindow();
        console.search("only@example.org");
        console.click("reply");
        QVERIFY(console.get<QPlainTextEdit>("replyText")->toPlainText().contains("We can see your subscription"));
    }
};

READERDESK_TEST(TicketTest)

} // namespace readerdesk::testing

#include "ticket_test.moc"
