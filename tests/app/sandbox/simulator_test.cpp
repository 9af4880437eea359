#include "app/sandbox/bulk.h"
#include "app/sandbox/http/client.h"
#include "app/sandbox/world.h"
#include "tests/support/runner.h"

#include <QJsonDocument>
#include <QTcpSocket>

using namespace readerdesk::sandbox;

class SimulatorTest : public QObject {
    Q_OBJECT

    std::unique_ptr<World> m_world;

    HttpReply call(const QString& path, const HttpHeaders& extra = {}, const QByteArray& form = {}) {
        HttpHeaders headers{{"Authorization", "Bearer " + m_world->stripeKey()},
                            {"Content-Type", "application/x-www-form-urlencoded"}};
        headers.insert(extra);
        return fetch(form.isEmpty() ? "GET" : "POST", m_world->stripeUrl() + "/v1/" + path, headers, form);
    }

    QJsonValue get(const QString& path, const HttpHeaders& extra = {}) { return call(path, extra).json(); }

    QStringList ids(const QString& path, const HttpHeaders& extra = {}) {
        const HttpReply reply = call(path, extra);
        QStringList found;
        for (const QJsonValue each : reply.json().value("data").toArray()) {
            found << each["id"].toString();
        }
        return reply.status == 200 ? found : QStringList{reply.body};
    }

    static HttpHeaders withKey(const QString& key) { return {{"Authorization", "Bearer " + key}}; }

private slots:
    void init() { m_world = std::make_unique<World>(); }
    void cleanup() { m_world.reset(); }

    void pagesNewestFirstThroughSharedSeconds() {
        const QStringList subscriptions = addSubscribersInBulk(*m_world, 3);
        const QStringList made = addEventsInBulk(*m_world, subscriptions, 250, hour + 20 * second, hour);
        QStringList read = ids("events?limit=100");
        while (get("events?limit=1&starting_after=" + read.last())["data"].toArray().size() == 1) {
            read << ids("events?limit=100&starting_after=" + read.last());
        }
        QCOMPARE(read, QStringList(made.rbegin(), made.rend()));
        QCOMPARE(ids("events?limit=2&ending_before=" + read[5]), read.mid(3, 2));
        QCOMPARE(get("events?limit=100&starting_after=" + read[148])["has_more"], true);
        QCOMPARE(get("events?limit=100&starting_after=" + read[149])["has_more"], false);
        QCOMPARE(call("events?limit=101").status, 400);
        QCOMPARE(m_world->db().value("select count(*) from processor_webhooks").toInt(), 250);
        QCOMPARE(m_world->stored({subscriptions[1]})->periodEnd, m_world->periodEnd({subscriptions[1]}));
    }

    void filtersEventsAndForgetsOldOnes() {
        const auto [reader, subscription, renewal] = m_world->lapsed(Fate::Lost);
        const QStringList only{renewal.id};
        const QString time = QString::number(renewal.created.toSecsSinceEpoch());
        QCOMPARE(ids("events?type=customer.subscription.*"), only);
        QCOMPARE(ids("events?types[]=customer.subscription.updated&types[]=ping"), only);
        QCOMPARE(ids("events?created[gte]=" + time + "&created[lte]=" + time), only);
        QCOMPARE(ids("events?created[lt]=" + time), QStringList());
        QCOMPARE(ids("events?delivery_success=false"), only);
        QCOMPARE(get("events/" + subscription.created.id)["error"]["code"], "resource_missing");
        QCOMPARE(get("events?customer=" + reader.stripeId)["error"]["code"], "parameter_unknown");
        QCOMPARE(call("events?type=ping&types[]=ping").status, 400);
    }

    void filtersAndExpandsSubscriptions() {
        const Reader reader = m_world->reader();
        const Subscription ended = m_world->subscribe(reader, 9 * day);
        m_world->cancel(ended, 8 * day);
        const Subscription live = m_world->subscribe(reader, day, {.prices = {"price_annual"}});
        const Event paid = m_world->invoice(live, day);
        m_world->subscribe(m_world->reader(), hour);
        const QString theirs = "subscriptions?customer=" + reader.stripeId;
        QCOMPARE(ids(theirs), QStringList{live.id});
        QCOMPARE(ids(theirs + "&status=all"), QStringList({live.id, ended.id}));
        QCOMPARE(ids("subscriptions?price=price_annual"), QStringList{live.id});
        QCOMPARE(ids(QString("subscriptions?current_period_end[gt]=%1").arg(m_world->unixTime(-2 * month))),
                 QStringList{live.id});
        const QJsonValue first = get(theirs + "&expand[]=data.customer&expand[]=data.latest_invoice.charge")["data"][0];
        QCOMPARE(first["customer"]["email"], reader.email);
        QCOMPARE(first["latest_invoice"]["charge"]["id"], m_world->chargeOf(paid));
        QCOMPARE(call(theirs + "&expand[]=customer").status, 400);
    }

    void pagesItems() {
        m_world->stripe().setEmbeddedItems(1);
        const QString id = m_world->subscribe(m_world->reader(), day, {.prices = {"price_a", "price_b"}}).id;
        const QJsonValue items = get("subscriptions/" + id)["items"];
        QCOMPARE(items["has_more"], true);
        const QJsonValue rest =
            get("subscription_items?subscription=" + id + "&starting_after=" + items["data"][0]["id"].toString());
        QCOMPARE(rest["data"][0]["price"]["id"], "price_b");
        QCOMPARE(rest["has_more"], false);
    }

    void answersInTheAskedShapeButEventsKeepTheirs() {
        const HttpHeaders newer{{"Stripe-Version", newApiVersion}};
        const auto [reader, subscription, renewal] = m_world->lapsed(Fate::Normal);
        const qint64 end = m_world->periodEnd(subscription).toSecsSinceEpoch();
        QCOMPARE(get("subscriptions/" + subscription.id)["current_period_end"], end);
        const QJsonValue moved = get("subscriptions/" + subscription.id + "?expand[]=latest_invoice", newer);
        QVERIFY(moved["current_period_end"].isUndefined() && moved["latest_invoice"]["paid"].isUndefined());
        QCOMPARE(moved["items"]["data"][0]["current_period_end"], end);
        QCOMPARE(moved["latest_invoice"]["parent"]["subscription_details"]["subscription"], subscription.id);
        QCOMPARE(moved["latest_invoice"]["lines"]["data"][0]["pricing"]["price_details"]["price"], "price_digital");
        QCOMPARE(get("events/" + renewal.id, newer)["data"]["object"]["current_period_end"], end);
        QVERIFY(QJsonDocument(renewal.payload).toJson(QJsonDocument::Compact).size() > 3500);

        m_world->stripe().setApiVersion(newApiVersion);
        const QJsonValue before =
            get("events/" + m_world->lapsed(Fate::Normal).event.id)["data"]["previous_attributes"];
        QCOMPARE(before["items"]["data"][0]["current_period_end"], m_world->unixTime(2 * day));
    }

    void findsCustomers() {
        const QString exact = m_world->stripeCustomer("o'neil+news@example.test");
        const QString longer = m_world->stripeCustomer("Pat.O'Neil+news@example.test");
        QCOMPARE(ids("customers?email=o'neil%2Bnews@example.test"), QStringList{exact});
        QCOMPARE(ids("customers?email=O'neil%2Bnews@example.test"), QStringList());
        const QString search =
            "customers/search?query=" + QUrl::toPercentEncoding("email:'o\\'neil+news@example.test'");
        QCOMPARE(ids(search), QStringList({longer, exact}));
        QCOMPARE(ids(search + "&page=" + get(search + "&limit=1")["next_page"].toString()), QStringList{exact});
        m_world->deleteCustomer(exact, hour);
        QCOMPARE(ids(search), QStringList{longer});
        QCOMPARE(get("customers/" + exact).toObject(),
                 QJsonObject({{"id", exact}, {"object", "customer"}, {"deleted", true}}));
    }

    void keysSeeOnlyTheirOwn() {
        StripeSimulator& stripe = m_world->stripe();
        stripe.setLive(true);
        QVERIFY(stripe.key().startsWith("sk_live_"));
        const QString customer = "customers/" + m_world->reader().stripeId;
        QCOMPARE(get(customer, withKey(stripe.readOnlyKey()))["livemode"], true);
        QCOMPARE(call(customer, withKey("sk_test_mistyped")).status, 401);
        QCOMPARE(call(customer, withKey(stripe.otherModeKey())).status, 404);
        QCOMPARE(call(customer, withKey(stripe.otherAccountKey())).status, 404);
        stripe.setConnectedAccount("acct_paper");
        QCOMPARE(call(customer).status, 404);
        QCOMPARE(call(customer, {{"Stripe-Account", "acct_paper"}}).status, 200);
        QCOMPARE(call(customer, {{"Stripe-Account", "acct_other"}}).status, 403);
    }

    void resendsOncePerIdempotencyKey() {
        const Lapse lapse = m_world->lapsed(Fate::Lost);
        const QString retry = "events/" + lapse.event.id + "/retry";
        const QByteArray form = "webhook_endpoint=we_billing";
        QCOMPARE(call(retry, withKey(m_world->stripe().readOnlyKey()), form).status, 403);
        QCOMPARE(call(retry, {}, "webhook_endpoint=we_other").status, 400);
        QCOMPARE(call("events/" + lapse.subscription.created.id + "/retry", {}, form).status, 404);
        m_world->stripe().inject({.kind = Fault::Drop, .times = 1});
        m_world->stripe().clearRequests();
        // Qt 6.4 sends a request again by itself when the connection is dropped, and a newer Qt does not.
        call(retry, {{"Idempotency-Key", "one"}}, form);
        QCOMPARE(call(retry, {{"Idempotency-Key", "one"}}, form).status, 200);
        QVERIFY(m_world->stripe().requests().size() >= 2);
        QCOMPARE(m_world->stripe().resent(), QStringList{lapse.event.id});
    }

    void injectsFaults() {
        StripeSimulator& stripe = m_world->stripe();
        stripe.fail("/v1/events", 429, 2, 1);
        QList<int> statuses;
        for (const char* path : {"events", "account", "events", "events", "events"}) {
            statuses << call(path).status;
        }
        QCOMPARE(statuses, QList({200, 200, 429, 429, 200}));

        stripe.inject({.kind = Fault::HalfReply, .times = 1});
        QCOMPARE(call("account").status, 0);
        stripe.inject({.kind = Fault::HtmlPage, .status = 502, .times = 1});
        QVERIFY(call("account").body.startsWith("<html>"));
        stripe.inject({.kind = Fault::Redirect, .times = 1});
        QCOMPARE(call("account").headers["location"], "/redirected");
        stripe.inject({.kind = Fault::SamePage});
        const QStringList page = ids("prices");
        QCOMPARE(ids("prices?starting_after=" + page.last()), page);
        QCOMPARE(get("prices")["has_more"], true);

        stripe.setRateLimits(RateLimits{.search = 0});
        QCOMPARE(get("customers/search")["error"]["code"], "rate_limit");
        QCOMPARE(call("customers").status, 200);
    }

    void answersOthersWhileOneWaits() {
        for (const Fault& fault : {Fault{.kind = Fault::Hang, .times = 1},
                                   Fault{.kind = Fault::Latency, .delay = std::chrono::hours(1), .times = 1}}) {
            m_world->stripe().clearRequests();
            m_world->stripe().inject(fault);
            QTcpSocket waiting;
            waiting.connectToHost(QHostAddress::LocalHost, QUrl(m_world->stripeUrl()).port());
            waiting.write("GET /v1/account HTTP/1.1\r\n\r\n");
            QTRY_COMPARE_WITH_TIMEOUT(m_world->stripe().requests().size(), 1, 30000);
            QCOMPARE(call("account").status, 200);
            QVERIFY(!waiting.waitForReadyRead(20));
            QCOMPARE(waiting.state(), QAbstractSocket::ConnectedState);
        }
    }

    void hookRunsBetweenTheReadAndItsReply() {
        const Subscription subscription = m_world->subscribe(m_world->reader(), day);
        m_world->stripe().setClockOffset(-2 * day);
        m_world->stripe().onRequest([&](const HttpRequest&) { m_world->cancel(subscription, m_world->justNow()); });
        const HttpReply reply = call("subscriptions/" + subscription.id, {{"Stripe-Version", newApiVersion}});
        QCOMPARE(reply.json().value("status"), "active");
        QCOMPARE(m_world->stored(subscription)->status, "canceled");
        const QDateTime date = QDateTime::fromString(reply.headers["date"].chopped(3) + "+0000", Qt::RFC2822Date);
        QVERIFY(m_world->at(2 * day) <= date && date < m_world->at(day));
        QCOMPARE(m_world->stripe().requests("/v1/subscriptions").value(0).header("Stripe-Version"), newApiVersion);
    }
};

READERDESK_TEST(SimulatorTest)
#include "simulator_test.moc"
