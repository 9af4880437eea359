#include "app/sandbox/till.h"
#include "tests/gui/console.h"

#include <QApplication>
#include <QClipboard>
#include <QTabWidget>

namespace readerdesk::testing {

using sandbox::day;

class MoneyTabsTest : public QObject {
    Q_OBJECT

private slots:
    void aDeclineIsExplainedAndItsLinkCopied() {
        Console console;
        sandbox::Till till(console.world);
        const auto reader = console.world.reader();
        const QString invoice =
            till.overdue(reader, 4 * day, {.code = "insufficient_funds", .retryIn = 7 * day}).second;
        console.open(Role::None);
        console.search(reader.email);
        EVENTUALLY_SHOWS(console.get("verdict"), "Has access, but the payment failed");
        console.screenshot("money-declined");
        console.click("copyPaymentLink");
        const QString link = QApplication::clipboard()->text();
        QVERIFY(link.startsWith("https://invoices.example.test/"));

        Console::press(Qt::CTRL | Qt::Key_P);
        EVENTUALLY_SHOWS(console.get("payments"), console.world.stripe().object(invoice).value("number").toString());
        EVENTUALLY_SHOWS(console.get("payments"), "Visa ending 4242");
        QVERIFY(!console.get("openReceipt")->isEnabled());
        QApplication::clipboard()->clear();
        console.clickRow("payments", 1);
        console.click("copyInvoiceLink");
        QCOMPARE(QApplication::clipboard()->text(), link);
        console.screenshot("money-payments");
        console.clickRow("payments", 2);
        QVERIFY(console.get("openReceipt")->isEnabled());
    }

    void bothSidesStandUnderEachCustomer() {
        Console console;
        const auto lapse = console.world.lapsed(sandbox::Fate::Lost);
        const QString other = console.world.stripeCustomer(lapse.reader.email);
        console.world.subscribe({.stripeId = other}, 3 * day, {.prices = {"price_premium"}});
        console.open(Role::None);
        console.search(lapse.reader.email);
        EVENTUALLY_SHOWS(console.get("verdict"), "under two Stripe customers");
        console.get<QTabWidget>("readerTabs")->setCurrentIndex(2);
        EVENTUALLY_SHOWS(console.get("subscriptions"), other + " has this reader's email address");
        const QString shown = textIn(console.get("subscriptions"));
        QVERIFY2(shown.contains("Period end ≠") && !shown.contains("Status ≠"), qPrintable(shown));
        console.screenshot("money-subscriptions");
    }

    void aGuessWaitsToBeChosen() {
        Console console;
        const auto reader = console.world.reader("sample.reader@example.test");
        sandbox::Till(console.world).paying(reader, 3 * day);
        console.open(Role::None);
        console.search("Sample Reader");
        EVENTUALLY_SHOWS(console.get("candidates"), "$9.00 on");
        QVERIFY(textIn(console.get("candidates")).contains("has access"));
        console.screenshot("money-chooser");
        console.click("openCandidate");
        EVENTUALLY_SHOWS(console.get("verdict"), "Has access, paid until");
    }
};

READERDESK_TEST(MoneyTabsTest)

} // namespace readerdesk::testing

#include "money_tabs_test.moc"
