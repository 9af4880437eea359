#pragma once

#include "models/domain/stripe/payments.h"
#include "models/stripe/client.h"

#include <functional>

namespace readerdesk::stripe {

struct Page {
    QList<QJsonObject> objects;
    bool hasMore = false;
    MaybeInstant beganAt;
};

/// Return false to stop paging.
using PageVisitor = std::function<bool(const Page&)>;

struct EventFilter {
    Instant from;       ///< Inclusive, in whole seconds
    MaybeInstant until; ///< Exclusive
    QStringList types;  ///< Empty for all; at most 20
    bool undeliveredOnly = false;

    Form form() const;
};

enum class Presence { Here, InOtherMode, Unknown };

/// Text as a value in a search.
QString searchLiteral(QString text);

/// Stripe as one task sees it. Calls block, may run on several threads at once, and throw as Client::send does.
class Api {
public:
    Api(Client& client, std::stop_token stop) : m_client(&client), m_stop(std::move(stop)) {}

    /// Pages of 100, to the end. True if the end was reached. A list that goes round in circles throws.
    bool forEachPage(const QString& path, const Form& form, const PageVisitor& visit) const;
    /// Nothing if Stripe says that it has no such object.
    std::optional<Reply> retrieve(const QString& collection, const QString& id, const Form& form = {}) const;

    Presence presence(const QString& collection, const QString& id) const;

    std::optional<StripeSubscription> subscription(const QString& id) const;
    /// Ended ones too. Like all subscriptions from here, they have all their items.
    QList<StripeSubscription> subscriptionsOf(const QString& customerId) const;
    QList<StripeSubscription> subscriptionsIn(const Page& page) const;
    /// Search can lag an hour, so this gives only the customers to ask about.
    QStringList customersSubscribedWith(const QString& metadataKey, const QString& value) const;

    std::optional<StripeCustomer> customer(const QString& id) const;
    /// In any letter case where search is offered, else exactly as given or in lower case.
    QList<StripeCustomer> customersByEmail(const QString& email) const;
    /// One request, which minds letter case.
    QList<StripeCustomer> customersSpelled(const QString& email) const;
    /// The first page. Nothing where Stripe offers no search.
    std::optional<Page> search(const QString& collection, const QString& query) const;

    /// Each with whether Stripe has older ones.
    std::pair<QList<StripeInvoice>, bool> recentInvoices(const QString& customerId) const;
    std::pair<QList<StripeCharge>, bool> recentCharges(const QString& customerId) const;
    QList<PaymentMethod> paymentMethodsOf(const QString& customerId) const;
    QList<StripeSchedule> schedulesOf(const QString& customerId) const;
    QList<StripeReversal> refundsOf(const QString& chargeId) const;
    QList<StripeReversal> disputesOf(const QString& chargeId) const;
    /// One, or none if Stripe has no such object.
    QList<StripeIntent> intent(const QString& id) const;
    QList<StripeInvoice> invoiceWithCoupons(const QString& id) const;

    std::optional<StripeEvent> event(const QString& id) const;
    void resend(const QString& eventId, const QString& endpointId, const QString& idempotencyKey) const;

    /// The endpoint of this id, or with no id the account's only one that has not been replaced. Throws
    /// no_such_endpoint or ambiguous_endpoint.
    Endpoint endpoint(const QString& id) const;

    /// The id of the account that has the customers. Stripe is asked once a session. Empty if it does not say.
    QString account() const;
    /// Lists leave out their subscriptions. None in live mode, or for a key that may not read them.
    QStringList testClocks() const;

    Budget& budget() const { return *m_budget; }
    Client& client() const { return *m_client; }

private:
    Reply get(const QString& path, const Form& form = {}) const;
    QList<Endpoint> endpoints() const;
    Page recent(const QString& collection, const Form& form) const;
    StripeSubscription whole(const QJsonObject& json, MaybeInstant readAt) const;
    StripeSubscription withAllItems(const QJsonObject& json, MaybeInstant readAt) const;

    Client* m_client;
    std::stop_token m_stop;
    std::shared_ptr<Budget> m_budget = std::make_shared<Budget>();
};

} // namespace readerdesk::stripe
