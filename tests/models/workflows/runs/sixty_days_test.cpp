#include "tests/models/workflows/runs/runs.h"

#include <QRandomGenerator>

namespace readerdesk::testing {

/// Readers who subscribe, renew, change plan, fail to pay and leave, while deliveries go wrong in every known way.
class SixtyDays {
public:
    SixtyDays(sandbox::World& world, quint32 seed) : m_world(&world), m_random(seed) {}

    void playReader() {
        const sandbox::Reader reader = m_world->reader();
        sandbox::Ago ago = sandbox::Ago(m_random.bounded(int(2 * day / second), int(60 * day / second)));
        while (ago > hour) {
            ago = playSubscription(reader, ago) - pause();
            if (chance(50)) {
                return;
            }
        }
    }

    QList<sandbox::Subscription> subscriptions;

private:
    bool chance(int percent) { return m_random.bounded(100) < percent; }
    sandbox::Ago pause() { return sandbox::Ago(m_random.bounded(60, int(25 * day / second))); }

    Fate fateAt(sandbox::Ago ago) {
        const bool endpointDown = (ago > 40 * day && ago < 42 * day) || (ago > 9 * day && ago < 12 * day);
        if (endpointDown) {
            return Fate::Lost;
        }
        const QList<Fate> mishaps = {Fate::Crash, Fate::Swallow, Fate::Raise};
        return chance(15) ? mishaps[m_random.bounded(3)] : Fate::Normal;
    }

    QString price() {
        if (chance(5)) {
            return "price_without_plan";
        }
        return chance(30) ? "price_premium" : "price_digital";
    }

    /// Gives when it ended, or zero.
    sandbox::Ago playSubscription(const sandbox::Reader& reader, sandbox::Ago ago) {
        const sandbox::Subscription subscription = m_world->subscribe(reader, ago, {{price()}, fateAt(ago)});
        subscriptions.append(subscription);
        for (sandbox::Ago renewal = ago - month;;) {
            ago = std::max(ago - pause(), renewal);
            if (ago == renewal && ago >= sandbox::Ago()) {
                m_world->turnPeriod(subscription, fateAt(ago));
                renewal -= month;
            } else if (ago < hour) {
                return {};
            } else if (chance(15)) {
                m_world->cancel(subscription, ago, fateAt(ago));
                return ago;
            } else if (chance(25)) {
                m_world->changePrices(subscription, ago, {price()}, fateAt(ago));
            } else if (chance(20)) {
                playOlderStateLast(subscription, ago);
            }
        }
    }

    void playOlderStateLast(const sandbox::Subscription& subscription, sandbox::Ago ago) {
        const sandbox::Event older = m_world->change(subscription, ago, {{"status", "past_due"}}, Fate::Lost);
        m_world->change(subscription, ago, {{"status", "active"}});
        m_world->deliver(older, ago - 5 * second);
    }

    sandbox::World* m_world;
    QRandomGenerator m_random;
};

class SixtyDaysTest : public QObject {
    Q_OBJECT

    static QString priceOf(const QJsonObject& atStripe) {
        return atStripe["items"]["data"][0]["price"]["id"].toString();
    }

    /// Worked out from the raw records, without the product's comparison.
    static bool agrees(const std::optional<sandbox::StoredSubscription>& row, const QJsonObject& atStripe) {
        if (atStripe["status"] == "canceled") {
            return !row || row->status == u"canceled";
        }
        return row && atStripe["status"] == row->status && priceOf(atStripe) == row->price &&
               atStripe["current_period_end"].toInteger() == row->periodEnd.toSecsSinceEpoch();
    }

private slots:
    void afterAFullRunEveryoneAgreesOrIsHeldAndNobodyWasWronglyRevoked() {
        Publisher world;
        SixtyDays story(world, 20'260'308);
        for (int index = 0; index < 500; ++index) {
            story.playReader();
        }
        const workflows::RunReport report = runOver(world, RunScope::All, {1000, 1000});
        QVERIFY(!report.failure);
        QHash<QString, QString> heldBecause;
        for (const HeldItem& item : report.held) {
            heldBecause.insert(item.subscriptionId, item.reasonCode);
        }
        for (const sandbox::Subscription& subscription : std::as_const(story.subscriptions)) {
            const QJsonObject atStripe = world.stripe().object(subscription.id);
            const bool lacksPlan = atStripe["status"] != "canceled" && priceOf(atStripe) == u"price_without_plan";
            QCOMPARE(heldBecause.value(subscription.id), lacksPlan ? "unknown_plan" : "");
            QVERIFY2(lacksPlan || agrees(world.stored(subscription), atStripe), qPrintable(subscription.id));
        }
        const QStringList revoked =
            world.db().column("select subscription_id from readerdesk.entitlement_changes where kind = 'revoke'");
        QVERIFY(revoked.size() >= 10);
        for (const QString& id : revoked) {
            const QJsonObject atStripe = world.stripe().object(id);
            const QString formerPrice = world.db()
                                            .value("select processor_price_id from readerdesk.entitlement_changes "
                                                   "join plans on plans.id::text = before ->> 'plan_id' "
                                                   "where subscription_id = $1",
                                                   {id})
                                            .toString();
            const bool downgraded = formerPrice == u"price_premium" && priceOf(atStripe) == u"price_digital";
            QVERIFY2(atStripe["status"] == "canceled" || downgraded, qPrintable(id));
        }
        for (const QString cause : {"event_unprocessed", "out_of_order", "event_missing", "event_no_effect"}) {
            QVERIFY2(report.status->repairs.contains(cause), qPrintable(cause));
        }
        QVERIFY(!report.held.isEmpty() && report.isAlert());
        QVERIFY(runOver(world, RunScope::All).changes.isEmpty());
    }
};

READERDESK_TEST(SixtyDaysTest)

} // namespace readerdesk::testing

#include "sixty_days_test.moc"
