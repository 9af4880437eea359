#include "models/wording/pipeline/health_text.h"
#include "models/workflows/pipeline/check_health.h"
#include "models/workflows/repair/resend.h"
#include "models/workflows/session/setup.h"
#include "models/workflows/session/test_connection.h"
#include "tests/models/workflows/runs/runs.h"

namespace readerdesk::testing {

/// Stripe accounts as they are really set up.
class AccountsTest : public QObject {
    Q_OBJECT

    static QString healthWords(Publisher& w) {
        const HealthText text = describeHealth(workflows::checkHealth(w.as(Role::None)), Zone::Utc);
        return text.evidence + ' ' + text.steps.join(' ');
    }

    /// Readers who subscribed with test keys, after which the site went live.
    static QList<sandbox::Reader> goLiveLeaving(Publisher& w, int count, bool stripeRemembers) {
        QList<sandbox::Reader> readers;
        for (int made = 0; made < count; ++made) {
            readers.append(w.reader());
            for (const QString& id : {w.subscribe(readers.last(), 20 * day).id, readers.last().stripeId}) {
                stripeRemembers ? w.stripe().moveToOtherMode(id) : w.stripe().remove(id);
            }
        }
        for (const QJsonObject& event : w.stripe().objects("event")) {
            w.stripe().remove(event["id"].toString());
        }
        w.stripe().setLive(true);
        w.cancel(w.subscribe(w.reader(), 20 * day), 10 * day);
        return readers;
    }

private slots:
    void aKeysModeIsReadWhateverItsPrefix() {
        for (const QString prefix : {"sk", "rk", "rkcs", "sk_org"}) {
            QCOMPARE(stripe::keyIsLive(prefix + "_test_a"), false);
            QCOMPARE(stripe::keyIsLive(prefix + "_live_a_test_b"), true);
            QCOMPARE(stripe::withoutKeys("Invalid: " + prefix + "_test_a****b."), "Invalid: [the key].");
        }
    }

    void anOrganizationsKeyNamesItsAccount() {
        Publisher w;
        const auto sentFor = [&](const QString& account, const QString& collection) {
            w.configure = [&](Configuration& c) {
                c.stripe.key = "sk_org_test_a";
                c.stripe.account = account;
            };
            const QString refusal = failureOf([&] { w.as(Role::None).stripe().retrieve(collection, "a"); }).message;
            const QList<sandbox::LoggedRequest> sent = w.stripe().requests();
            return sent.isEmpty() ? refusal
                                  : sent.last().header("stripe-context") + sent.last().header("stripe-account");
        };
        QVERIFY(sentFor("", "customers").contains("[stripe] account"));
        QCOMPARE(sentFor("acct_own", "customers"), "acct_own");
        QCOMPARE(sentFor("acct_own", "webhook_endpoints"), "acct_own");
        QCOMPARE(sentFor("acct_own/acct_paper", "customers"), "acct_own/acct_paper");
        QCOMPARE(sentFor("acct_own/acct_paper", "webhook_endpoints"), "acct_own");
    }

    void aConnectedAccountIsResentToThePlatformsEndpoint() {
        Publisher w;
        w.stripe().setConnectedAccount("acct_paper");
        const auto lapse = w.lapsed(Fate::Lost);
        w.configure = [](Configuration& c) { c.stripe.account = "acct_paper"; };
        workflows::Context& engineer = w.as(Role::Engineer);
        const auto outcomes =
            workflows::resend(engineer, workflows::previewResend(engineer, {lapse.event.id}), approved, 60s);
        QCOMPARE(codeOf(outcomes.first().result), "applied");
        QCOMPARE(dashboardLink("cus_1", w.lookUp(lapse.reader.id).dashboard),
                 "https://dashboard.stripe.com/acct_paper/test/customers/cus_1");
        QVERIFY(!healthWords(w).contains("acct_paper"));

        w.configure = [](Configuration& c) { c.stripe.account = "acct_mistyped"; };
        QVERIFY(summaryOf(w.lookUp(lapse.reader.id)).contains("Check [stripe] account"));
    }

    void aConnectedAccountThatIsNotConfiguredIsNamed() {
        Publisher w;
        w.stripe().setConnectedAccount("acct_paper");
        const auto reader = w.lapsed(Fate::Normal).reader;
        QCOMPARE(w.why(reader), "unverified/retry");
        const QString summary = summaryOf(w.lookUp(reader.id));
        QVERIFY2(summary.contains("enter acct_paper as [stripe] account") && !summary.contains("key"),
                 qPrintable(summary));
        QVERIFY(healthWords(w).contains("enter acct_paper"));
        QCOMPARE(outline(runOver(w, RunScope::All)), "failed:wrong_account");
        QVERIFY(w.grants(reader));
    }

    void aLinkNamesTheKeysAccountWhichIsAskedForOnce() {
        Publisher w;
        const auto reader = w.lapsed(Fate::Normal).reader;
        workflows::Session session(w.configurationFor("onlooker"));
        for (int opened = 0; opened < 2; ++opened) {
            workflows::Context context(session);
            const auto report =
                workflows::verifyReader(context, workflows::openReader(context, reader.id), workflows::Depth::Timeline);
            QCOMPARE(report.dashboard.account, sandbox::StripeSimulator::accountId);
        }
        QCOMPARE(w.stripe().requests("/v1/account").size(), 1);
        w.stripe().fail("/v1/account", 403);
        QCOMPARE(codeOf(w.lookUp(reader.id, Role::None, workflows::Depth::Timeline).verdict.cause), "healthy");
    }

    void aReplacedEndpointIsNamedAndCanBeMovedTo() {
        Publisher w;
        const auto reader = w.lapsed(Fate::Lost).reader;
        w.setUp();
        QJsonObject newer = w.stripe().object("we_billing");
        newer["id"] = "we_newer";
        newer["url"] = newer["url"].toString() + "?version=2";
        w.stripe().put(newer);
        w.stripe().setEndpointEnabled(false);
        QVERIFY(healthWords(w).contains("Name we_newer") && healthWords(w).contains("--replace-settings"));
        workflows::Context& desktop = w.as(Role::None);
        QVERIFY(workflows::testStripe(desktop, desktop.installation()).text.contains("Name we_newer"));
        QCOMPARE(desktop.stripe().endpoint({}).id, "we_newer");
        QVERIFY(w.why(reader).startsWith("event_missing"));

        w.stripe().remove("we_billing");
        QVERIFY(failureOf([&] { healthWords(w); }).message.contains("we_newer"));
        w.configure = [](Configuration& c) { c.stripe.webhookEndpoint = "we_newer"; };
        workflows::Context& owner = w.asLogin("postgres");
        workflows::applySetup(owner, workflows::previewSetup(owner, {.replaceSettings = true}), false);
        QCOMPARE(outline(w.reconcile(reader).comparison), "extend");
    }

    void whatTestsLeftInALiveDatabaseIsHeldAndNamed_data() {
        QTest::addColumn<QString>("site");
        QTest::addColumn<bool>("stripeRemembers");
        QTest::newRow("by the site's events") << "billing" << false;
        QTest::newRow("by Stripe's word") << "cashier" << true;
    }

    void whatTestsLeftInALiveDatabaseIsHeldAndNamed() {
        QFETCH(QString, site);
        QFETCH(bool, stripeRemembers);
        Publisher w(site);
        const QList<sandbox::Reader> left = goLiveLeaving(w, 6, stripeRemembers);
        const auto report = workflows::applyRun(w.as(Role::Engineer), {RunScope::All, usualBrakes}, {"nightly", true});
        QCOMPARE(outline(report), QStringList(left.size(), "held:not_found_at_stripe").join(", "));
        QVERIFY(std::ranges::all_of(left, [&](const sandbox::Reader& each) { return w.grants(each); }));
        const QString summary = summaryOf(w.lookUp(left.first().email));
        QVERIFY2(summary.contains("from Stripe's test mode") && !summary.contains("key"), qPrintable(summary));
    }

    void aReaderFromTheTestsWhoNowPaysIsFound() {
        Publisher w;
        sandbox::Reader reader = goLiveLeaving(w, 1, false).first();
        w.db().run("update subscriptions set status = 'canceled'");
        reader.stripeId = w.stripeCustomer(reader.email);
        w.subscribe(reader, day);
        QCOMPARE(w.why(reader), "unlinked_customer/link_customer");
    }

    void aRunFindsASubscriptionOnATestClock() {
        Publisher w;
        w.stripe().put({{"id", "clock_1"}, {"object", "test_clock"}, {"created", w.unixTime(month)}});
        const sandbox::Reader stored = w.reader();
        const sandbox::Reader lost = w.reader();
        w.subscribe(stored, 20 * day, {.fields = {{"test_clock", "clock_1"}}});
        w.subscribe(lost, 20 * day, {.fate = Fate::Lost, .fields = {{"test_clock", "clock_1"}}});
        w.stripe().fail("/v1/test_helpers", 403, 1);
        QCOMPARE(outline(runOver(w, RunScope::All)), "");
        QCOMPARE(outline(runOver(w, RunScope::All)), "grant");
        QVERIFY(w.grants(stored) && w.grants(lost));
    }

    void aRunWaitsForAPageThatALookUpWouldGiveUpOn() {
        Publisher w;
        w.lapsed(Fate::Lost);
        w.login(Role::Engineer);
        w.configure = [](Configuration& c) { c.stripe.timeout = 500ms; };
        w.stripe().inject({.kind = Fault::Latency, .path = "/v1/subscriptions", .delay = 600ms});
        QCOMPARE(outline(runOver(w, RunScope::All)), "extend");
    }
};

READERDESK_TEST(AccountsTest)

} // namespace readerdesk::testing

#include "accounts_test.moc"
