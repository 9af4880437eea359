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
