#pragma once

#include "models/core/time.h"

#include <QJsonObject>
#include <QList>
#include <QStringList>

// Stripe's objects, read from any API version. A field that is absent or of another type is empty: nothing throws.
namespace readerdesk {

/// Stripe lists and resends events for this long.
constexpr auto eventRetention = std::chrono::days(30);
/// Stripe retries a failed delivery for this long.
constexpr auto deliveryRetryPeriod = std::chrono::days(3);
/// An event younger than this may simply be on its way.
constexpr auto inFlightPeriod = 5min;

struct Period {
    MaybeInstant start;
    MaybeInstant end;

    bool operator==(const Period&) const = default;
};

struct StripeItem {
    QString priceId;
    QString productId;
    Period period;     ///< The item's own, or else the subscription's
    QString priceName; ///< Its nickname or lookup key, which only staff see

    static StripeItem fromJson(const QJsonObject& json, const Period& subscriptionPeriod);
};

/// A change of plan that Stripe holds back until it is paid.
struct PendingUpdate {
    QString priceId;
    MaybeInstant expiresAt;
};

struct StripeSubscription {
    QString id;
    QString customerId;
    QString status; ///< An open set
    MaybeInstant created;
    Period topLevelPeriod; ///< Empty in API versions from 2025-03-31
    QList<StripeItem> items;
    bool moreItems = false;
    bool cancelAtPeriodEnd = false;
    MaybeInstant cancelAt;
    MaybeInstant canceledAt;
    MaybeInstant endedAt;
    MaybeInstant trialEnd;
    QString cancellationReason;
    bool collectionPaused = false;
    QString paymentMethodId;      ///< Its own, which outranks the customer's
    QString whenTrialLacksMethod; ///< cancel, pause or create_invoice
    std::optional<PendingUpdate> pendingUpdate;
    QJsonObject metadata;
    QJsonObject object;  ///< All of it, unless it came from a list of many customers'
    MaybeInstant readAt; ///< When the request that read it began, by Stripe's clock

    static StripeSubscription fromJson(const QJsonObject& json);
    bool hasEnded() const;
    /// When it ended, if it has and Stripe says when.
    MaybeInstant endTime() const;
    /// That of the first item.
    Period period() const;
};

struct StripeCustomer {
    QString id;
    QString email;
    QString name;
    MaybeInstant created;
    bool deleted = false;
    QJsonObject metadata;

    static StripeCustomer fromJson(const QJsonObject& json);
};

struct StripeEvent {
    QString id;
    QString type;
    MaybeInstant created;
    QString apiVersion;
    std::optional<bool> livemode;
    qint64 pendingWebhooks = 0; ///< Over all endpoints, not only ours
    QString objectId;
    QString customerId;
    QString subscriptionId;
    QJsonObject payload; ///< The whole event. Empty when it comes from our index
    QString account;     ///< The connected account that it is from, if any

    static StripeEvent fromJson(const QJsonObject& json);
    QJsonObject object() const;
    QJsonObject previousAttributes() const;
    /// One of the three types that move a subscription's row.
    bool changesSubscription() const;
    bool createsSubscription() const;
    bool deletesSubscription() const;
    /// The subscription as this event describes it, if it does.
    std::optional<StripeSubscription> subscription() const;
};

/// Oldest first; within one second, a subscription's creation comes first and its deletion last.
bool happenedBefore(const StripeEvent& left, const StripeEvent& right);
/// Whether the previous attributes show that `later` followed `earlier`, which orders two updates of one second.
bool directlyPrecedes(const StripeEvent& earlier, const StripeEvent& later);

struct Endpoint {
    QString id;
    QString url;
    bool enabled = false;
    QStringList enabledEvents;
    QString apiVersion; ///< Empty for the account's default
    bool livemode = false;
    QString replacedBy; ///< The enabled endpoint at this disabled one's address, as after an API upgrade

    static Endpoint fromJson(const QJsonObject& json);
    bool subscribesTo(const QString& type) const;
    bool replaces(const Endpoint& other) const;
};

/// A reference that is either an id or the expanded object.
QString referencedId(const QJsonValue& reference);
/// The subscription of an invoice or a checkout, in either API shape.
QString subscriptionNamedBy(const QJsonObject& object);

} // namespace readerdesk
