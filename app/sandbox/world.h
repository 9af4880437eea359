#pragma once

#include "app/sandbox/postgres/cluster.h"
#include "app/sandbox/postgres/database.h"
#include "app/sandbox/site/service.h"
#include "app/sandbox/stripe/objects.h"
#include "app/sandbox/stripe/simulator.h"

#include <QTemporaryDir>

namespace readerdesk::sandbox {

/// How long before World::now() something happens, such as `month + 2 * day` or `std::chrono::minutes(5)`.
using Ago = std::chrono::seconds;
inline constexpr Ago second{1}, minute = 60 * second, hour = 60 * minute, day = 24 * hour, month = 30 * day,
                                year = 365 * day;

struct PlanOptions {
    QString name; ///< Made from the price's id if empty.
    qint64 amount = 900;
    QString currency = "USD";
    QString interval = "month";
    QStringList features = {"articles"};
};

struct ReaderOptions {
    QString stripeId;              ///< A new one if empty.
    bool linked = true;            ///< False keeps the customer from the site.
    QString ownerType = "Account"; ///< On billing
    Ago since = 3 * year;
};

struct SubscribeOptions {
    QStringList prices = {"price_digital"}; ///< One that has no plan is made at Stripe alone.
    Fate fate = Fate::Normal;
    Ago length{};       ///< Of a period; by default `month` or `year`, as the first price says.
    QJsonObject fields; ///< Laid over the subscription: status, customer, metadata…
};

struct ConfigOptions {
    QString login = Cluster::onlooker;
    std::optional<bool> untilPeriodEnd; ///< True on billing unless given. Other sites get no [access]
    QString before;                     ///< TOML for the top level.
    QString after;                      ///< Further TOML tables.
};

/// A reader and their customer at Stripe. On own-team `id` is the team's, and `accountId` its owner's.
struct Reader {
    QString id, accountId, email, stripeId;
};

struct Event {
    QString id, type;
    QDateTime created;
    QString objectId;    ///< Of the subscription, invoice or charge that it is about.
    QJsonObject payload; ///< As delivered.
};

struct Subscription {
    QString id;
    Event created;
};

struct Lapse {
    Reader reader;
    Subscription subscription;
    Event event;
};

/// The site's row for a subscription. What the site does not keep is empty.
struct StoredSubscription {
    QString id, status, price;
    QDateTime periodStart, periodEnd, canceledAt, marker;
    bool cancelAtPeriodEnd = false;

    bool operator==(const StoredSubscription&) const = default;
};

/// A publisher to script: a stand-in site with a fresh database, and the Stripe simulator. Things happen at
/// Stripe, and their events reach the site two seconds later or meet another Fate. Everything throws on error.
///
///     World world; // Or World world("cashier"): see Site::names()
///     const Reader reader = world.reader("ada@example.test");
///     const Subscription subscription = world.subscribe(reader, month + 2 * day);
///     const Event renewal = world.renew(subscription, Fate::Lost);
///     world.deliver(renewal, hour);
///
/// It starts with the plans price_digital ("Digital monthly", $9: articles), price_annual ("Digital annual", $90:
/// articles) and price_premium ("Premium", $19: articles, archive, puzzles).
class World {
public:
    explicit World(const QString& site = "billing", Cluster& cluster = Cluster::shared());
    explicit World(Cluster& cluster) : World("billing", cluster) {}
    ~World();

    const Site& site() const { return m_billing.site(); }
    StripeSimulator& stripe() { return m_stripe; }
    /// The site's endpoint and handler.
    BillingService& billing() { return m_billing; }
    Cluster& cluster() { return m_lease.cluster; }
    /// As the superuser. For another login: `Database(world.databaseUrl(login))`.
    Database& db() { return m_database; }

    // Time. `now` is the whole second in which the world was made.
    QDateTime now() const { return m_now; }
    QDateTime at(Ago ago) const { return m_now.addSecs(-ago.count()); }
    qint64 unixTime(Ago ago) const { return at(ago).toSecsSinceEpoch(); }
    /// The clock's present, for what happens in the middle of a test: zero or less.
    Ago justNow() const;

    // Plans and people. None of these makes an event.
    /// Returns the plan's id.
    QString plan(const QString& price, PlanOptions options = {});
    /// With a fresh address if `email` is empty.
    Reader reader(const QString& email = {}, const ReaderOptions& options = {});
    /// A customer that billing does not know. Returns its id.
    QString stripeCustomer(const QString& email, const QJsonObject& fields = {});

    // Subscriptions. Each makes the one event that it returns, unless it says more.
    Subscription subscribe(const Reader& reader, Ago ago, const SubscribeOptions& options = {});
    Event change(const Subscription& subscription, Ago ago, const QJsonObject& fields, Fate fate = Fate::Normal);
    Event changePrices(const Subscription& subscription, Ago ago, const QStringList& prices, Fate fate = Fate::Normal);
    /// Starts the next period when this one ends. Its invoice is paid an hour later, if that is past, and arrives.
    Event renew(const Subscription& subscription, Fate fate = Fate::Normal);
    /// Starts the next period and leaves its invoice to the caller.
    Event turnPeriod(const Subscription& subscription, Fate fate = Fate::Normal);
    Event cancel(const Subscription& subscription, Ago ago, Fate fate = Fate::Normal,
                 const QString& reason = "cancellation_requested");
    /// A new reader, or the one given, whose renewal of two days ago met `fate`.
    Lapse lapsed(Fate fate, const std::optional<Reader>& reader = {});

    // Money. Billing hears of charges only if the endpoint is subscribed: `stripe().setEnabledEvents({"*"})`.
    /// invoice.paid. The invoice gets a charge and a payment intent, with no events of their own.
    Event invoice(const Subscription& subscription, Ago ago, Fate fate = Fate::Normal);
    /// invoice.payment_failed.
    Event failedInvoice(const Subscription& subscription, Ago ago, Fate fate = Fate::Normal);
    /// The id of the charge that paid an invoice.
    QString chargeOf(const Event& invoicePaid) const;
    /// charge.succeeded, for $9 outside any invoice.
    Event charge(const Reader& reader, Ago ago, Fate fate = Fate::Normal);
    Event dispute(const QString& chargeId, Ago ago, Fate fate = Fate::Normal);
    Event refund(const QString& chargeId, Ago ago, Fate fate = Fate::Normal);

    // Events.
    /// Any event. Billing gets it if the endpoint sends that type and billing's mode is Up.
    Event emitEvent(const QString& type, const QJsonObject& object, Ago ago, Fate fate = Fate::Normal,
                    const QJsonObject& previous = {});
    /// Hands an event to billing, late or again, whatever the endpoint's state.
    void deliver(const Event& event, Ago arrival, Fate fate = Fate::Normal);
    /// Deletes the customer at Stripe, which then answers {id, object, deleted}.
    Event deleteCustomer(const QString& stripeId, Ago ago, Fate fate = Fate::Normal);

    // Checking.
    /// The site's own access check.
    bool grants(const Reader& reader);
    /// Those of the readers' ids that pass it.
    QStringList granted(const QStringList& ids);
    std::optional<StoredSubscription> stored(const Subscription& subscription);
    /// Of the subscription at Stripe. For its other fields: `stripe().object(subscription.id)`.
    QDateTime periodEnd(const Subscription& subscription) const;
    /// Of the event's row: absent, unprocessed, handled, or else its `error`.
    QString outcome(const Event& event);
    /// Changes whenever any row of the table does.
    QString fingerprint(const QString& table);

    // Connecting the product.
    /// A login in `role` that lasts as long as this world; with a password, it needs that. Returns `name`.
    QString addLogin(const QString& name, const QString& role = Cluster::onlooker, const QString& password = {});
    QString databaseName() const { return m_lease.database; }
    QString databaseUrl(const QString& login = Cluster::onlooker) const;
    QString stripeUrl() const { return m_stripe.url(); }
    QString stripeKey() const { return m_stripe.key(); }
    /// Writes a new configuration file for readerdesk, and returns its path.
    QString writeConfig(const ConfigOptions& options = {});
    /// A scratch folder that goes with the world.
    QString folder() const { return m_folder.path(); }

private:
    /// What the world holds in the cluster, given back after everything that is connected to it has gone.
    struct Lease {
        Cluster& cluster;
        QString database;
        QStringList logins;
        ~Lease();
    };

    QList<QJsonObject> pricesAtStripe(const QStringList& ids);
    QJsonObject newInvoice(const Subscription& subscription, Ago ago, bool paid);

    Lease m_lease;
    QTemporaryDir m_folder;
    Database m_database;
    BillingService m_billing;
    QDateTime m_now;
    std::atomic<int> m_serial = 0;
    StripeSimulator m_stripe; // Last, because its hook may use all the rest.
};

} // namespace readerdesk::sandbox
