#include "models/stripe/api.h"

#include "models/core/failure.h"
#include "models/core/parallel.h"
#include "models/core/text.h"
#include "models/stripe/trouble.h"

#include <QJsonArray>
#include <QRegularExpression>
#include <QSet>

namespace readerdesk::stripe {
namespace {

constexpr auto pageSize = "100";
/// A year of a monthly subscription, and some retries.
constexpr auto recentCount = "20";

QString objectPath(const QString& collection, const QString& id) {
    return "/v1/" + collection + '/' + QString::fromLatin1(QUrl::toPercentEncoding(id, {}, "."));
}

Page pageIn(const Reply& reply) {
    if (!reply.body["data"].isArray() || !reply.body["has_more"].isBool()) {
        throw Failure(FailureCode::StripeUnavailable,
                      Tr::tr("Stripe's answer was not the list that was asked for. Try again."));
    }
    Page page{.hasMore = reply.body["has_more"].toBool(), .beganAt = reply.beganAt};
    for (const auto& object : reply.body["data"].toArray()) {
        page.objects.append(object.toObject());
    }
    return page;
}

template <typename T>
QList<T> parsedAll(const QList<QJsonObject>& objects) {
    QList<T> values;
    std::ranges::transform(objects, std::back_inserter(values), T::fromJson);
    return values;
}

/// Nothing if it fails with this code.
template <typename Read>
auto unless(FailureCode code, Read read) -> std::optional<decltype(read())> {
    try {
        return read();
    } catch (const Failure& failure) {
        if (failure.code != code) {
            throw;
        }
        return std::nullopt;
    }
}

template <typename Read>
auto unlessMissing(Read read) {
    return unless(FailureCode::StripeNotFound, read);
}

QString endpointChoices(const QList<Endpoint>& endpoints) {
    QStringList choices;
    for (const Endpoint& each : endpoints) {
        choices.append(
            (each.enabled ? Tr::tr("%1 (%2)") : Tr::tr("%1 (%2, disabled)")).arg(each.id, QUrl(each.url).host()));
    }
    return choices.join(", ");
}

Failure noSuchEndpoint(const QString& id, const QList<Endpoint>& others) {
    QString message =
        Tr::tr("Stripe has no webhook endpoint %1 for this key. Check [stripe] webhook_endpoint, and that "
               "the key is of the right account and mode.")
            .arg(id);
    if (!others.isEmpty()) {
        message += ' ' + Tr::tr("The account has %1. If that replaced the site's, name it there, and after a setup run "
                                "“readerdesk setup --replace-settings”.")
                             .arg(endpointChoices(others));
    }
    return {FailureCode::NoSuchEndpoint, message};
}

} // namespace

QString searchLiteral(QString text) {
    return '"' + text.replace('\\', "\\\\").replace('"', "\\\"") + '"';
}

Form EventFilter::form() const {
    Form form = {{"created[gte]", QString::number(toUnix(from))}};
    if (until) {
        form.append({"created[lt]", QString::number(toUnix(*until))});
    }
    for (const QString& type : types) {
        form.append({"types[]", type});
    }
    if (undeliveredOnly) {
        form.emplace_back("delivery_success", "false");
    }
    return form;
}

Reply Api::get(const QString& path, const Form& form) const {
    return m_client->send({path, form}, *m_budget, m_stop);
}

bool Api::forEachPage(const QString& path, const Form& form, const PageVisitor& visit) const {
    QSet<QString> cursors;
    for (Form cursor;;) {
        const Page page = pageIn(get(path, form + Form{{"limit", pageSize}} + cursor));
        const QString last = page.objects.isEmpty() ? QString() : page.objects.last()["id"].toString();
        if (cursors.contains(last) || (page.hasMore && last.isEmpty())) {
            throw Failure(
                FailureCode::StripeUnavailable,
                Tr::tr("Stripe's list repeats itself and does not end, so it cannot be trusted. Try again later."));
        }
        if (!visit(page) || !page.hasMore) {
            return !page.hasMore;
        }
        cursors.insert(last);
        cursor = {{"starting_after", last}};
    }
}

std::optional<Reply> Api::retrieve(const QString& collection, const QString& id, const Form& form) const {
    return unlessMissing([&] { return get(objectPath(collection, id), form); });
}

Presence Api::presence(const QString& collection, const QString& id) const {
    try {
        get(objectPath(collection, id));
        return Presence::Here;
    } catch (const Failure& failure) {
        if (failure.code != FailureCode::StripeNotFound) {
            throw;
        }
        return failure.message.contains(u"a similar object exists in") ? Presence::InOtherMode : Presence::Unknown;
    }
}

StripeSubscription Api::withAllItems(const QJsonObject& json, MaybeInstant readAt) const {
    StripeSubscription subscription = StripeSubscription::fromJson(json);
    subscription.readAt = readAt;
    if (std::exchange(subscription.moreItems, false)) {
        subscription.items.clear();
        forEachPage("/v1/subscription_items", {{"subscription", subscription.id}}, [&](const Page& page) {
            for (const QJsonObject& item : page.objects) {
                subscription.items.append(StripeItem::fromJson(item, subscription.topLevelPeriod));
            }
            return true;
        });
    }
    return subscription;
}

StripeSubscription Api::whole(const QJsonObject& json, MaybeInstant readAt) const {
    StripeSubscription subscription = withAllItems(json, readAt);
    subscription.object = json;
    return subscription;
}

std::optional<StripeSubscription> Api::subscription(const QString& id) const {
    const std::optional<Reply> reply = retrieve("subscriptions", id);
    return reply ? std::optional(whole(reply->body, reply->beganAt)) : std::nullopt;
}

QList<StripeSubscription> Api::subscriptionsIn(const Page& page) const {
    QList<StripeSubscription> subscriptions;
    for (const QJsonObject& json : page.objects) {
        subscriptions.append(withAllItems(json, page.beganAt));
    }
    return subscriptions;
}

QList<StripeSubscription> Api::subscriptionsOf(const QString& customerId) const {
    QList<StripeSubscription> subscriptions;
    try {
        forEachPage("/v1/subscriptions", {{"customer", customerId}, {"status", "all"}}, [&](const Page& page) {
            for (const QJsonObject& json : page.objects) {
                subscriptions.append(whole(json, page.beganAt));
            }
            return true;
        });
    } catch (const Failure& failure) {
        // Stripe refuses to filter by a customer that it does not have.
        if (failure.code != FailureCode::StripeNotFound || !subscriptions.isEmpty()) {
            throw;
        }
    }
    return subscriptions;
}

std::optional<Page> Api::search(const QString& collection, const QString& query) const {
    return unless(FailureCode::StripeRefused, [&] {
        return pageIn(get("/v1/" + collection + "/search", {{"query", query}, {"limit", pageSize}}));
    });
}

QStringList Api::customersSubscribedWith(const QString& metadataKey, const QString& value) const {
    const QString query = "metadata[" + searchLiteral(metadataKey) + "]:" + searchLiteral(value);
    const Page found = search("subscriptions", query).value_or(Page());
    QStringList customers;
    for (const QJsonObject& subscription : found.objects) {
        customers.append(referencedId(subscription["customer"]));
    }
    customers.removeDuplicates();
    return customers;
}

std::optional<StripeCustomer> Api::customer(const QString& id) const {
    const std::optional<Reply> reply = retrieve("customers", id);
    return reply ? std::optional(StripeCustomer::fromJson(reply->body)) : std::nullopt;
}

QList<StripeCustomer> Api::customersSpelled(const QString& email) const {
    return parsedAll<StripeCustomer>(pageIn(get("/v1/customers", {{"email", email}, {"limit", pageSize}})).objects);
}

QList<StripeCustomer> Api::customersByEmail(const QString& email) const {
    // The list is up to date and minds letter case; search minds no case, lags, and is not offered everywhere.
    Task exact(m_stop, [&](const std::stop_token& /*own*/) { return customersSpelled(email); });
    const std::optional<Page> searched = search("customers", "email:" + searchLiteral(email));
    QList<StripeCustomer> found = exact.get() + parsedAll<StripeCustomer>(searched.value_or(Page()).objects);
    if (!searched && email != email.toLower()) {
        found += customersSpelled(email.toLower());
    }
    QList<StripeCustomer> customers;
    for (const StripeCustomer& customer : std::as_const(found)) {
        if (customer.email.trimmed().compare(email, Qt::CaseInsensitive) == 0 &&
            std::ranges::find(customers, customer.id, &StripeCustomer::id) == customers.end()) {
            customers.append(customer);
        }
    }
    return customers;
}

Page Api::recent(const QString& collection, const Form& form) const {
    const auto reply = unlessMissing([&] { return get("/v1/" + collection, form + Form{{"limit", recentCount}}); });
    return reply ? pageIn(*reply) : Page();
}

std::pair<QList<StripeInvoice>, bool> Api::recentInvoices(const QString& customerId) const {
    const Page page = recent("invoices", {{"customer", customerId}, {"expand[]", "data.payments"}});
    return {parsedAll<StripeInvoice>(page.objects), page.hasMore};
}

std::pair<QList<StripeCharge>, bool> Api::recentCharges(const QString& customerId) const {
    const Page page = recent("charges", {{"customer", customerId}});
    return {parsedAll<StripeCharge>(page.objects), page.hasMore};
}

QList<PaymentMethod> Api::paymentMethodsOf(const QString& customerId) const {
    return parsedAll<PaymentMethod>(recent("payment_methods", {{"customer", customerId}}).objects);
}

QList<StripeSchedule> Api::schedulesOf(const QString& customerId) const {
    return parsedAll<StripeSchedule>(recent("subscription_schedules", {{"customer", customerId}}).objects);
}

QList<StripeReversal> Api::refundsOf(const QString& chargeId) const {
    return parsedAll<StripeReversal>(recent("refunds", {{"charge", chargeId}}).objects);
}

QList<StripeReversal> Api::disputesOf(const QString& chargeId) const {
    return parsedAll<StripeReversal>(recent("disputes", {{"charge", chargeId}}).objects);
}

QList<StripeIntent> Api::intent(const QString& id) const {
    const std::optional<Reply> reply = retrieve("payment_intents", id);
    return reply ? QList{StripeIntent::fromJson(reply->body)} : QList<StripeIntent>();
}

QList<StripeInvoice> Api::invoiceWithCoupons(const QString& id) const {
    const std::optional<Reply> reply =
        retrieve("invoices", id, {{"expand[]", "payments"}, {"expand[]", "discounts.source.coupon"}});
    return reply ? QList{StripeInvoice::fromJson(reply->body)} : QList<StripeInvoice>();
}

std::optional<StripeEvent> Api::event(const QString& id) const {
    const std::optional<Reply> reply = retrieve("events", id);
    return reply ? std::optional(StripeEvent::fromJson(reply->body)) : std::nullopt;
}

void Api::resend(const QString& eventId, const QString& endpointId, const QString& idempotencyKey) const {
    Form form = {{"webhook_endpoint", endpointId}};
    if (const QString connected = accountsOf(m_client->settings()).connected; !connected.isEmpty()) {
        form.emplace_back("account", connected);
    }
    m_client->send({objectPath("events", eventId) + "/retry", form, idempotencyKey}, *m_budget, m_stop);
}

QList<Endpoint> Api::endpoints() const {
    return parsedAll<Endpoint>(pageIn(get("/v1/webhook_endpoints", {{"limit", pageSize}})).objects);
}

Endpoint Api::endpoint(const QString& id) const {
    if (!id.isEmpty()) {
        const std::optional<Reply> reply = retrieve("webhook_endpoints", id);
        if (!reply) {
            throw noSuchEndpoint(id, endpoints());
        }
        Endpoint named = Endpoint::fromJson(reply->body);
        const QList<Endpoint> others = named.enabled ? QList<Endpoint>() : endpoints();
        const auto newer = std::ranges::find_if(others, [&](const Endpoint& each) { return each.replaces(named); });
        named.replacedBy = newer == others.end() ? QString() : newer->id;
        return named;
    }
    const QList<Endpoint> all = endpoints();
    QList<Endpoint> current = all;
    current.removeIf([&](const Endpoint& old) {
        return std::ranges::any_of(all, [&](const Endpoint& each) { return each.replaces(old); });
    });
    if (current.isEmpty()) {
        throw Failure(FailureCode::NoSuchEndpoint,
                      Tr::tr("This Stripe account has no webhook endpoint. Check that the key is of "
                             "the site's account and mode."));
    }
    if (current.size() > 1) {
        throw Failure(FailureCode::AmbiguousEndpoint,
                      Tr::tr("This Stripe account has several webhook endpoints: %1. Name the site's "
                             "in [stripe] webhook_endpoint.")
                          .arg(endpointChoices(current)));
    }
    return current.first();
}

QString Api::account() const {
    static const QRegularExpression accountId(R"(\bacct_\w+)");
    if (!m_client->account()) {
        troubleOf([&] {
            try {
                m_client->noteOwnAccount(accountId.match(get("/v1/account").body.value("id").toString()).captured());
            } catch (const Failure& failure) {
                if (!failure.isAnyOf({FailureCode::StripePermission, FailureCode::StripeRefused})) {
                    throw;
                }
                // A restricted key is told on which account it lacks the permission.
                m_client->noteOwnAccount(accountId.match(failure.message).captured());
            }
        });
    }
    return m_client->account().value_or(QString());
}

QStringList Api::testClocks() const {
    QStringList ids;
    const auto keep = [&](const Page& page) {
        std::ranges::transform(page.objects, std::back_inserter(ids),
                               [](const QJsonObject& clock) { return clock["id"].toString(); });
        return true;
    };
    try {
        if (m_client->isLive() == false) {
            forEachPage("/v1/test_helpers/test_clocks", {}, keep);
        }
    } catch (const Failure& failure) {
        if (!failure.isAnyOf(
                {FailureCode::StripePermission, FailureCode::StripeRefused, FailureCode::StripeNotFound})) {
            throw;
        }
    }
    return ids;
}

} // namespace readerdesk::stripe
