#include "models/core/parallel.h"
#include "tests/gui/console.h"
#include "ui/actions/actions.h"

#include <QAbstractButton>
#include <QAction>

using namespace readerdesk;
using namespace readerdesk::testing;
using sandbox::Fate;

class ActionsTest : public QObject {
    Q_OBJECT

    static void approve(const Console& console) {
        console.type("reason", "Ticket 4711");
        console.click("confirm");
    }

    static int changesIn(Console& console) {
        return console.world.db().value("select count(*) from readerdesk.entitlement_changes").toInt();
    }

private slots:
    void aResendMendsALostRenewal() {
        Console console;
        const auto lapse = console.world.lapsed(Fate::Lost);
        console.open(Role::Engineer);
        console.search(lapse.reader.email);
        console.click("nextStep");
        EVENTUALLY_SHOWS(Console::dialog(), "Should work");
        QVERIFY(!console.get("confirm")->isEnabled());
        console.type("reason", "   ");
        QVERIFY(!console.get("confirm")->isEnabled());
        QVERIFY(console.world.stripe().resent().isEmpty());

        approve(console);
        EVENTUALLY_SHOWS(Console::dialog(), "The site applied the event");
        console.click("close");
        EVENTUALLY_SHOWS(console.page(), "Has access again, since");
        QVERIFY(textIn(console.get("timeline")).contains("Asked Stripe to resend " + lapse.event.id));
        QCOMPARE(console.world.outcome(lapse.event), "handled");
    }

    void aParkedRenewalNeedsAReconciliationAfterItsResend() {
        Console console;
        const auto lapse = console.world.lapsed(Fate::Raise);
        console.open(Role::Engineer);
        console.search(lapse.reader.email);
        EVENTUALLY_SHOWS(console.page(), "but paid until");
        console.click("resendEntry");
        EVENTUALLY_SHOWS(Console::dialog(), "expect no change");
        approve(console);
        EVENTUALLY_SHOWS(Console::dialog(), "did not move");
        console.click("next");
        EVENTUALLY_SHOWS(Console::dialog(), "This gives the reader access");
        approve(console);
        EVENTUALLY_SHOWS(Console::dialog(), "Access is restored");
        console.click("close");
        EVENTUALLY_SHOWS(console.page(), "Has access again, since");
        QVERIFY(console.world.outcome(lapse.event).startsWith("failed:"));
    }

    void supportRestoresALostRenewalByKeyboard() {
        Console console;
        const auto lapse = console.world.lapsed(Fate::Lost);
        console.stripeKey = console.world.stripe().readOnlyKey();
        console.open(Role::Support);
        console.search(lapse.reader.email);
        EVENTUALLY_SHOWS(console.get("verdict"), "Restore access…");
        Console::press(Qt::CTRL | Qt::Key_Return);
        EVENTUALLY(console.get("reason")->hasFocus());
        Console::press(Qt::Key_Return);
        QVERIFY(console.get("reason")->isEnabled());
        QTest::keyClicks(console.get("reason"), "Ticket 4711");
        Console::press(Qt::Key_Return);
        EVENTUALLY_SHOWS(Console::dialog(), "Access is restored");
        Console::press(Qt::Key_Return);
        EVENTUALLY(!Console::dialog());
        EVENTUALLY_SHOWS(console.page(), "Has access again, since");
        QVERIFY(textIn(console.get("timeline")).contains("Reconciled by test_support: 1 change"));
        QCOMPARE(console.world.stored(lapse.subscription)->periodEnd, console.world.periodEnd(lapse.subscription));
    }

    void liveModeTakesATypedWordAndADoubleClickMakesOneChange() {
        Console console;
        console.world.stripe().setLive(true);
        const auto lapse = console.world.lapsed(Fate::Raise);
        console.open(Role::Support);
        console.search(lapse.reader.email);
        console.click("nextStep");
        console.type("reason", "Ticket 4711");
        console.type("liveConfirmation", "yes");
        Console::press(Qt::Key_Return);
        QVERIFY(!console.get("confirm")->isEnabled() && console.get("reason")->isEnabled());

        console.type("liveConfirmation", "LIVE");
        QWidget* confirm = console.get("confirm");
        QTest::mouseClick(confirm, Qt::LeftButton);
        QTest::mouseDClick(confirm, Qt::LeftButton);
        EVENTUALLY_SHOWS(Console::dialog(), "Access is restored");
        waitForAllWork();
        QCOMPARE(changesIn(console), 1);
        QCOMPARE(console.world.db().value("select count(*) from readerdesk.reconciliation_touches").toInt(), 1);
    }

    void whatMovedAfterThePreviewIsHeld() {
        Console console;
        const auto lapse = console.world.lapsed(Fate::Raise);
        console.open(Role::Support);
        console.search(lapse.reader.email);
        console.click("nextStep");
        console.get("reason");
        console.world.changePrices(lapse.subscription, console.world.justNow(), {"price_premium"}, Fate::Lost);
        approve(console);
        EVENTUALLY_SHOWS(Console::dialog(), "Not all that was previewed is known to be written. Nothing was changed");
        QCOMPARE(textIn(console.get("next")), "Preview again…");
        QCOMPARE(changesIn(console), 0);
    }

    void aFailureWhileActingIsShownAndCanBeTriedAgain() {
        Console console;
        const auto lapse = console.world.lapsed(Fate::Raise);
        console.open(Role::Support);
        ui::askToReconcile(console.workspace(), console.page(), lapse.reader.email);
        console.get("reason");
        console.world.stripe().fail("/", 401);
        approve(console);
        EVENTUALLY_SHOWS(Console::dialog(), "Preview again");
        QCOMPARE(changesIn(console), 0);
        console.world.stripe().clearFaults();
        console.click("noticeButton");
        console.click("confirm");
        EVENTUALLY_SHOWS(Console::dialog(), "Access is restored");
    }

    void linksACustomerAndWithdrawsTheLink() {
        Console console;
        const auto reader = console.world.reader();
        const QString other = console.world.stripeCustomer(reader.email);
        console.world.subscribe({.stripeId = other}, 3 * sandbox::day);
        console.open(Role::Engineer);
        console.search(reader.email);
        console.click("nextStep");
        EVENTUALLY_SHOWS(Console::dialog(), other);
        QVERIFY(textIn(Console::dialog()).contains(reader.stripeId));
        console.screenshot("link");
        approve(console);
        console.click("next");
        EVENTUALLY_SHOWS(Console::dialog(), "Grant Digital monthly");
        approve(console);
        EVENTUALLY_SHOWS(Console::dialog(), "Access is restored");
        console.click("close");
        EVENTUALLY_SHOWS(console.page(), "Has access");

        console.find<QAction>("unlink")->trigger();
        approve(console);
        EVENTUALLY_SHOWS(Console::dialog(), "The link is withdrawn");
        console.click("close");
        EVENTUALLY(!console.find<QAction>("unlink"));
    }

    void aTypedCustomerIsPreviewedAndEditingWithdrawsThePreview() {
        Console console;
        const auto reader = console.world.reader();
        const auto neighbour = console.world.reader();
        const QString other = console.world.stripeCustomer("work@example.test");
        console.open(Role::Engineer);
        ui::askToLink(console.workspace(), console.page(), reader.id);
        console.type("customer", " https://dashboard.stripe.com/test/customers/" + other);
        QTest::keyClick(console.get("customer"), Qt::Key_Return);
        EVENTUALLY_SHOWS(Console::dialog(), "work@example.test");
        console.type("customer", neighbour.stripeId);
        QVERIFY(!console.find("confirm")->isVisible());
        QTest::keyClick(console.get("customer"), Qt::Key_Return);
        EVENTUALLY_SHOWS(Console::dialog(), "That did not work");
        QVERIFY(!console.find("confirm")->isVisible());
    }

    void supportSeesAPreviewOfWhatItMayNotDo() {
        Console console;
        const auto first = console.world.lapsed(Fate::Lost);
        const auto second = console.world.lapsed(Fate::Lost);
        console.open(Role::Support);
        ui::askToResend(console.workspace(), console.page(), {first.event.id});
        EVENTUALLY_SHOWS(Console::dialog(), "readerdesk_engineer");
        QVERIFY(textIn(Console::dialog()).contains("Renewed Digital monthly"));
        QVERIFY(!console.get("confirm")->isEnabled());
        console.click("close");
        ui::askToReconcileReaders(console.workspace(), console.page(), {first.reader.id, second.reader.id});
        EVENTUALLY_SHOWS(Console::dialog(), "readerdesk_engineer");
        QVERIFY(!console.get("confirm")->isEnabled());
    }

    void aResendSaysWhatEndsAccessAndCanLeaveItOut() {
        Console console;
        sandbox::World& world = console.world;
        const QString renewal = world.lapsed(Fate::Lost).event.id;
        const QString ending =
            world.cancel(world.subscribe(world.reader(), 20 * sandbox::day), sandbox::day, Fate::Lost).id;
        console.open(Role::Engineer);
        ui::askToResend(console.workspace(), console.page(), {renewal, ending});
        EVENTUALLY_SHOWS(Console::dialog(), "1 should work, 1 ends access");
        console.clickRow("resends", 1);
        EVENTUALLY_SHOWS(Console::dialog(), "This ends the reader's access");
        console.screenshot("resend-ending");
        console.get<QAbstractButton>("restorationsOnly")->click();
        approve(console);
        EVENTUALLY_SHOWS(Console::dialog(), "The site applied the event");
        QCOMPARE(world.stripe().resent(), QStringList{renewal});
    }

    void readersCanBeLeftOutOfAReconciliationAndPutBack() {
        Console console;
        const QList<sandbox::Lapse> lapses = {console.world.lapsed(Fate::Raise), console.world.lapsed(Fate::Raise)};
        console.open(Role::Engineer);
        ui::askToReconcileReaders(console.workspace(), console.page(), {lapses[0].reader.id, lapses[1].reader.id});
        EVENTUALLY_SHOWS(Console::dialog(), "2 to get access");
        console.click("leaveOut");
        console.click("leaveOut");
        EVENTUALLY_SHOWS(Console::dialog(), "Everyone is left out");
        console.click("putBack");
        console.clickRow("reconciledReaders", 0);
        console.click("leaveOut");
        approve(console);
        EVENTUALLY_SHOWS(Console::dialog(), "Access is restored");
        QCOMPARE(console.world.db().column("select reader_id from readerdesk.entitlement_changes"),
                 QStringList{lapses[1].reader.id});
    }

    void aBatchCanBeStoppedAndItsReadersReconciled() {
        Console console;
        QStringList events;
        for (int count = 0; count < 3; ++count) {
            events << console.world.lapsed(Fate::Lost).event.id;
        }
        console.world.billing().setMode(sandbox::BillingMode::Refusing);
        console.open(Role::Engineer);
        ui::askToResend(console.workspace(), console.page(), events + events);
        EVENTUALLY_SHOWS(Console::dialog(), "3 should work");
        console.screenshot("resend-batch");
        approve(console);
        EVENTUALLY(console.world.stripe().resent().size() == 1);
        QTest::keyClick(Console::dialog(), Qt::Key_Escape);
        EVENTUALLY_SHOWS(Console::dialog(), "2 not sent");
        QCOMPARE(console.world.stripe().resent().size(), 1);

        console.click("next");
        EVENTUALLY_SHOWS(Console::dialog(), "3 to get access");
        console.screenshot("reconcile-batch");
        approve(console);
        EVENTUALLY_SHOWS(console.get("summary"), "3 restored");
        QCOMPARE(changesIn(console), 3);
    }

    void aSimpleActionGetsItsAnswers() {
        Console console;
        console.open(Role::Engineer);
        ui::askToRun(console.workspace(), console.page(),
                     {.title = "Exempt a subscription",
                      .preview = "Reconciliation will take nothing away from it.",
                      .items = {"sub_1"},
                      .confirmText = "Exempt",
                      .untilLabel = "Until",
                      .work = [](workflows::Context& context, const ui::SimpleAction::Answers& answers) {
                          return ui::SimpleAction::Result{answers.approval.reason +
                                                          (answers.until > context.now() ? " for now" : "")};
                      }});
        EVENTUALLY_SHOWS(Console::dialog(), "sub_1");
        console.screenshot("simple-action");
        approve(console);
        EVENTUALLY_SHOWS(Console::dialog(), "Ticket 4711 for now");
    }
};

READERDESK_TEST(ActionsTest)
#include "actions_test.moc"
