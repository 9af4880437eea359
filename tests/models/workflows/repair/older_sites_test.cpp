#include "tests/support/publisher.h"

namespace readerdesk::testing {

/// The built-in statements on the tables of an integration's older versions.
class OlderSitesTest : public QObject {
    Q_OBJECT

private slots:
    void restoresAPayerWhoAlsoChangedPlan_data() {
        QTest::addColumn<QString>("site");
        QTest::addColumn<QString>("migration");
        QTest::newRow("dj-stripe 2.8") << "dj-stripe-2.8" << "select";
        QTest::newRow("dj-stripe 2.8 without plans") << "dj-stripe-2.8" << "drop table djstripe_plan cascade";
        QTest::newRow("Pay 7") << "pay" << "alter table pay_subscriptions drop object, drop type";
        QTest::newRow("Cashier without items") << "cashier" << "drop table subscription_items";
        QTest::newRow("better-auth without endings")
            << "better-auth" << R"(alter table subscription drop "endedAt", drop seats)";
    }

    void restoresAPayerWhoAlsoChangedPlan() {
        QFETCH(QString, site);
        QFETCH(QString, migration);
        Publisher w(site);
        const sandbox::Reader reader = w.reader();
        const sandbox::Subscription subscription = w.subscribe(reader, 9 * day);
        w.change(subscription, 2 * day, {{"status", "past_due"}});
        w.change(subscription, day, {{"status", "active"}}, Fate::Lost);
        w.changePrices(subscription, hour, {"price_premium"}, Fate::Lost);
        w.db().run(migration);

        w.reconcile(reader);
        QVERIFY(w.grants(reader));
        QCOMPARE(w.why(reader), "healthy/none");
    }
};

READERDESK_TEST(OlderSitesTest)

} // namespace readerdesk::testing

#include "older_sites_test.moc"
