#include "models/stripe/api.h"

#include "models/core/failure.h"
#include "models/core/parallel.h"
#include "models/core/text.h"

#include <QJsonArray>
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

QString searchLiteral(QString text) {
    return '"' + text.replace('\\', "\\\\").replace('"', "\\\"") + '"';
}

} // namespace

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

std::optional<Reply> Api::retrieve(const QString& collection, const QString& id) const {
    return unlessMissing([&] { return get(objectPath(collection, id)); });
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

std::optional<StripeSubscription> Api::subscription(const QString& id) const {
    const std::optional<Reply> reply = retrieve("subscriptions", id);
    return reply ? std::optional(withAllItems(reply->body, reply->beganAt)) : std::nullopt;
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
            subscriptions += subscriptionsIn(page);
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

QList<QJsonObject> Api::search(const QString& collection, const QString& query) const {
    return pageIn(get("/v1/" + collection + "/search", {{"query", query}, {"limit", pageSize}})).objects;
}

QStringList Api::customersSubscribedWith(const QString& metadataKey, const QString& value) const {
    const QString query = "metadata[" + searchLiteral(metadataKey) + "]:" + searchLiteral(value);
    const auto found = unless(FailureCode::StripeRefused, [&] { return search("subscriptions", query); });
    QStringList customers;
    for (const QJsonObject& subscription : found.value_or(QList<QJsonObject>())) {
        customers.append(referencedId(subscription["customer"]));
    }
    customers.removeDuplicates();
    return customers;
}

std::optional<StripeCustomer> Api::customer(const QString& id) const {
    const std::optional<Reply> reply = retrieve("customers", id);
    return reply ? std::optional(StripeCustomer::fromJson(reply->body)) : std::nullopt;
}

QList<StripeCustomer> Api::customersByEmail(const QString& email) const {
    // The list is up to date and minds letter case; search minds no case, lags, and is not offered everywhere.
    const auto listed = [&](const QString& spelling) {
        return pageIn(get("/v1/customers", {{"email", spelling}, {"limit", pageSize}})).objects;
    };
    Task exact(m_stop, [&](const std::stop_token& /*own*/) { return listed(email); });
    const auto searched =
        unless(FailureCode::StripeRefused, [&] { return search("customers", "email:" + searchLiteral(email)); });
    QList<QJsonObject> found = exact.get() + searched.value_or(QList<QJsonObject>());
    if (!searched && email != email.toLower()) {
        found += listed(email.toLower());
    }
    QList<StripeCustomer> customers;
    for (const StripeCustomer& customer : parsedAll<StripeCustomer>(found)) {
        if (customer.email.trimmed().compare(email, Qt::CaseInsensitive) == 0 &&
            std::ranges::find(customers, customer.id, &StripeCustomer::id) == customers.end()) {
            customers.append(customer);
        }
    }
    return customers;
}

QList<QJsonObject> Api::recent(const QString& collection, const QString& customerId) const {
    const auto reply =
        unlessMissing([&] { return get("/v1/" + collection, {{"customer", customerId}, {"limit", recentCount}}); });
    return reply ? pageIn(*reply).objects : QList<QJsonObject>();
}

QList<StripeInvoice> Api::recentInvoices(const QString& customerId) const {
    return parsedAll<StripeInvoice>(recent("invoices", customerId));
}

QList<StripeCharge> Api::recentCharges(const QString& customerId) const {
    return parsedAll<StripeCharge>(recent("charges", customerId));
}

std::optional<StripeEvent> Api::event(const QString& id) const {
    const std::optional<Reply> reply = retrieve("events", id);
    return reply ? std::optional(StripeEvent::fromJson(reply->body)) : std::nullopt;
}

void Api::resend(const QString& eventId, const QString& endpointId, const QString& idempotencyKey) const {
    m_client->send({objectPath("events", eventId) + "/retry", {{"webhook_endpoint", endpointId}}, idempotencyKey},
                   *m_budget, m_stop);
}

Endpoint Api::endpoint(const QString& id) const {
    if (!id.isEmpty()) {
        if (const std::optional<Reply> reply = retrieve("webhook_endpoints", id)) {
            return Endpoint::fromJson(reply->body);
        }
        throw Failure(FailureCode::NoSuchEndpoint,
                      Tr::tr("Stripe has no webhook endpoint %1 for this key. Check [stripe] "
                             "webhook_endpoint, and that the key is of the right account and mode.")
                          .arg(id));
    }
    const QList<Endpoint> endpoints =
        parsedAll<Endpoint>(pageIn(get("/v1/webhook_endpoints", {{"limit", pageSize}})).objects);
    if (endpoints.isEmpty()) {
        throw Failure(FailureCode::NoSuchEndpoint,
                      Tr::tr("This Stripe account has no webhook endpoint. Check that the key is of "
                             "the site's account and mode."));
    }
    if (endpoints.size() > 1) {
        QStringList choices;
        for (const Endpoint& each : endpoints) {
            choices.append(QString("%1 (%2)").arg(each.id, QUrl(each.url).host()));
        }
        throw Failure(FailureCode::AmbiguousEndpoint,
                      Tr::tr("This Stripe account has several webhook endpoints: %1. Name the site's "
                             "in [stripe] webhook_endpoint.")
                          .arg(choices.join(", ")));
    }
    return endpoints.first();
}

} // namespace readerdesk::stripe
