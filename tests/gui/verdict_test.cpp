#include "tests/gui/console.h"
#include "ui/shell/main_window.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QStatusBar>
#include <QTimeZone>

using namespace readerdesk;
using namespace readerdesk::testing;

class VerdictTest : public QObject {
    Q_OBJECT

private slots:
    void withNothingToCopyTheLastReadersReplyIsTakenBack_data() {
        QTest::addColumn<bool>("onAnotherPage");
        QTest::newRow("nobody found") << false;
        QTest::newRow("on another page") << true;
    }
    void withNothingToCopyTheLastReadersReplyIsTakenBack() {
        QFETCH(bool, onAnotherPage);
        const QKeySequence copyReply(Qt::CTRL | Qt::SHIFT | Qt::Key_C);
        Console console;
        const auto lapse = console.world.lapsed(sandbox::Fate::Normal);
        console.open(Role::Support);
        console.search(lapse.reader.email);
        EVENTUALLY_SHOWS(console.page(), "Has access, paid until");
        Console::press(copyReply);
        const QString reply = QGuiApplication::clipboard()->text();
        QVERIFY(reply.startsWith("Hello,"));

        if (onAnotherPage) {
            console.showPage("activity");
        } else {
            console.search("nobody@example.test");
            EVENTUALLY_SHOWS(console.page(), "No reader found");
            // An agent who types the address, where the test pastes it, still has the reply there.
            QGuiApplication::clipboard()->setText(reply);
        }
        Console::press(copyReply);
        QCOMPARE(QGuiApplication::clipboard()->text(), "");
        QVERIFY(console.window()->statusBar()->currentMessage().startsWith("Nothing was copied"));

        QGuiApplication::clipboard()->setText("the agent's own");
        Console::press(copyReply);
        QCOMPARE(QGuiApplication::clipboard()->text(), "the agent's own");
    }

    void itsDatesFollowTheUtcSwitch() {
        Console console;
        // Where the tests run, this is still the evening before.
        const QDateTime end(QDate(console.world.now().date().year() + 1, 6, 15), QTime(1, 0), QTimeZone::utc());
        const sandbox::Reader reader = console.world.reader();
        const auto subscription =
            console.world.subscribe(reader, sandbox::day, {.fields = {{"current_period_end", end.toSecsSinceEpoch()}}});
        console.world.invoice(subscription, sandbox::day);
        console.open(Role::None);
        console.search(reader.email);
        EVENTUALLY_SHOWS(console.get("verdict"), "paid until 14 Jun");
        console.workspace().setZone(Zone::Utc);
        EVENTUALLY_SHOWS(console.get("verdict"), "paid until 15 Jun");
    }
};

READERDESK_TEST(VerdictTest)
#include "verdict_test.moc"
