#include "app/sandbox/bulk.h"
#include "models/core/parallel.h"
#include "tests/support/publisher.h"

namespace readerdesk::testing {
namespace {

qsizetype countSubscriptions(const stripe::Api& api) {
    QSet<QString> ids;
    api.forEachPage("/v1/subscriptions", {}, [&](const stripe::Page& page) {
        for (const StripeSubscription& subscription : api.subscriptionsIn(page)) {
            ids.insert(subscription.id);
        }
        return true;
    });
    return ids.size();
}

} // namespace

class ClientTest : public QObject {
    Q_OBJECT

private slots:
    void pagesToTheEndUnderThePinnedVersion() {
        Publisher w;
        sandbox::addSubscribersInBulk(w, 250);
        QCOMPARE(countSubscriptions(w.as(Role::None).stripe()), 250);
        QCOMPARE(w.stripe().requests().size(), 3);
        QCOMPARE(w.stripe().requests().first().header("stripe-version"), stripe::pinnedVersion);
    }

    void readsEveryItemOfASubscription() {
        Publisher w;
        w.stripe().setEmbeddedItems(1);
        const auto subscription =
            w.subscribe(w.reader(), day, {.prices = {"price_extra", "price_other", "price_digital"}});
        const StripeSubscription read = *w.as(Role::None).stripe().subscription(subscription.id);
        QCOMPARE(read.items.size(), 3);
        QVERIFY(read.items.last().period.end == fromDateTime(w.periodEnd(subscription)));
    }

    void aPassingFaultIsRetried_data() {
        QTest::addColumn<int>("kind");
        QTest::addColumn<int>("status");
        QTest::newRow("429") << int(Fault::Status) << 429;
        QTest::newRow("500") << int(Fault::Status) << 500;
        QTest::newRow("409") << int(Fault::Status) << 409;
        QTest::newRow("a proxy's 502") << int(Fault::HtmlPage) << 502;
        QTest::newRow("a proxy's 200") << int(Fault::HtmlPage) << 200;
        QTest::newRow("half a reply") << int(Fault::HalfReply) << 0;
        QTest::newRow("no reply") << int(Fault::Drop) << 0;
        QTest::newRow("hanging") << int(Fault::Hang) << 0;
    }

    void aPassingFaultIsRetried() {
        QFETCH(int, kind);
        QFETCH(int, status);
        Publisher w;
        sandbox::addSubscribersInBulk(w, 101);
        w.configure = [](Configuration& c) { c.stripe.timeout = 3s; };
        w.stripe().inject({.kind = Fault::Kind(kind), .status = status, .times = 1, .after = 1});
        QCOMPARE(countSubscriptions(w.as(Role::None).stripe()), 101);
    }

    void aLastingFaultEndsInOneMessageAndTheClientRecovers_data() {
        QTest::addColumn<int>("kind");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("words");
        QTest::newRow("500") << int(Fault::Status) << 500 << "Stripe is failing";
        QTest::newRow("403") << int(Fault::Status) << 403 << "lacks a permission";
        QTest::newRow("a proxy's 404") << int(Fault::HtmlPage) << 404 << "not from Stripe";
        QTest::newRow("a redirect") << int(Fault::Redirect) << 0 << "not from Stripe";
        QTest::newRow("one page for ever") << int(Fault::SamePage) << 0 << "repeats itself";
    }

    void aLastingFaultEndsInOneMessageAndTheClientRecovers() {
        QFETCH(int, kind);
        QFETCH(int, status);
        QFETCH(QString, words);
        Publisher w;
        sandbox::addSubscribersInBulk(w, 3);
        const stripe::Api& api = w.as(Role::None).stripe();
        w.stripe().inject({.kind = Fault::Kind(kind), .status = status});
        const Thrown failure = failureOf([&] { countSubscriptions(api); });
        QVERIFY2(failure.message.contains(words), qPrintable(failure.message));
        QVERIFY(w.stripe().requests("/redirected").isEmpty());
        w.stripe().clearFaults();
        QCOMPARE(countSubscriptions(api), 3);
    }

    void onlyStripesOwnWordMeansThatAnObjectIsAbsent() {
        Publisher w;
        const stripe::Api& api = w.as(Role::None).stripe();
        QVERIFY(!api.subscription("sub_absent"));
        w.stripe().inject({.kind = Fault::HtmlPage, .status = 404});
        QCOMPARE(failureOf([&] { api.subscription("sub_absent"); }).code, "stripe_unavailable");
    }

    void stripesAdviceOnRetryingOverridesTheStatus() {
        Publisher w;
        w.stripe().inject({.status = 500, .shouldRetry = false});
        QCOMPARE(failureOf([&] { countSubscriptions(w.as(Role::None).stripe()); }).code, "stripe_unavailable");
        QCOMPARE(w.stripe().requests().size(), 1);
    }

    void theBudgetCountsRetries() {
        Publisher w;
        const stripe::Api& api = w.as(Role::None).stripe();
        api.budget().limit = 2;
        w.stripe().fail("/", 500);
        QCOMPARE(failureOf([&] { countSubscriptions(api); }).code, "stripe_unavailable");
        QCOMPARE(failureOf([&] { countSubscriptions(api); }).code, "request_budget");
        QCOMPARE(w.stripe().requests().size(), 2);
    }

    void aHangingRequestCanBeCancelled() {
        Publisher w;
        std::stop_source stop;
        w.stripe().inject({.kind = Fault::Hang});
        w.stripe().onRequest([&](const sandbox::HttpRequest&) { stop.request_stop(); });
        QCOMPARE(failureOf([&] { countSubscriptions(w.asLogin("onlooker", stop.get_token()).stripe()); }).code,
                 "cancelled");
    }

    void aResendKeepsItsIdempotencyKeyAcrossRetriesAndUsesItsOwnApiKey() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Lost);
        w.configure = [&](Configuration& c) {
            c.stripe.resendKey = std::exchange(c.stripe.key, w.stripe().readOnlyKey());
        };
        w.stripe().inject({.kind = Fault::HalfReply, .times = 1});
        w.as(Role::None).stripe().resend(lapse.event.id, "we_billing", "once");
        QCOMPARE(w.stripe().requests().size(), 2);
        QCOMPARE(w.stripe().resent(), QStringList{lapse.event.id});
    }

    void aBadKeyIsNeitherQuotedNorSentAsAHeader() {
        Publisher w;
        for (const QString key : {"sk_test_wrongSecret", "sk_test_wrongSecret\r\nX-More: 1"}) {
            w.configure = [&](Configuration& c) { c.stripe.key = key; };
            const Thrown failure = failureOf([&] { countSubscriptions(w.as(Role::None).stripe()); });
            QCOMPARE(failure.code, "bad_stripe_key");
            QVERIFY(!failure.message.contains("wrongSecret"));
        }
        QCOMPARE(w.stripe().requests().size(), 1);
    }

    void plainHttpIsOnlyForLoopback() {
        QVERIFY(net::isSafeForSecrets(QUrl("http://127.0.0.1:8080")));
        QVERIFY(net::isSafeForSecrets(QUrl("http://[::1]:8080")));
        QVERIFY(net::isSafeForSecrets(QUrl("https://api.example.test")));
        QVERIFY(!net::isSafeForSecrets(QUrl("http://127.0.0.1.example.test")));
        QVERIFY(!net::isSafeForSecrets(QUrl("http://localhost@example.test")));
    }

    void aConnectedAccountIsNamedInEveryRead() {
        Publisher w;
        sandbox::addSubscribersInBulk(w, 2);
        w.stripe().setConnectedAccount("acct_paper");
        QCOMPARE(countSubscriptions(w.as(Role::None).stripe()), 0);
        w.configure = [](Configuration& c) { c.stripe.account = "acct_paper"; };
        QCOMPARE(countSubscriptions(w.as(Role::None).stripe()), 2);
    }

    void anAddressReachesStripeAsItIs() {
        Publisher w;
        w.stripeCustomer("news@example.test");
        const QString id = w.stripeCustomer("O'Neil+news&more@Example.test");
        const QList<StripeCustomer> found = w.as(Role::None).stripe().customersByEmail("o'neil+news&more@example.test");
        QCOMPARE(found.size(), 1);
        QCOMPARE(found.first().id, id);
    }

    void aReadIsDatedByStripesClock() {
        Publisher w;
        const auto subscription = w.subscribe(w.reader(), day);
        w.stripe().setClockOffset(-hour);
        const Instant readAt = *w.as(Role::None).stripe().subscription(subscription.id)->readAt;
        QVERIFY(readAt <= fromDateTime(QDateTime::currentDateTime()) - 1h);
        QVERIFY(readAt > fromDateTime(w.now()) - 1h - 1min);
    }

    void manyThreadsTogetherStayWithinStripesRateLimit() {
        Publisher w;
        w.configure = [](Configuration& c) { c.stripe.requestsPerSecond = 5; };
        w.stripe().setRateLimits(sandbox::RateLimits{.perEndpoint = 11});
        const stripe::Api& api = w.as(Role::None).stripe();
        forEachInParallel(14, {}, [&](qsizetype /*reader*/) { countSubscriptions(api); }, 14);

        QCOMPARE(w.stripe().requests().size(), 14);
    }
};

READERDESK_TEST(ClientTest)

} // namespace readerdesk::testing

#include "client_test.moc"
