#pragma once

#include "models/core/names.h"
#include "models/core/reader_id.h"
#include "models/domain/stripe/objects.h"

#include <QHash>

// The site's rows, as the source profile presents them.
namespace readerdesk {

struct Reader {
    ReaderId id;
    QString accountId;
    QString email;
    QString customerId; ///< Can be empty for someone who pays
    bool canSubscribe = true;
    QStringList furtherCustomers; ///< The site's other Stripe customers for them
    QString title;                ///< A person's or a team's name, where the site stores one
    QStringList members;          ///< Where a team pays, the addresses of those who get its access

    /// The email address, or else an id.
    QString name() const;
};

struct Plan {
    QString id;
    QString name;
    QString priceId;
    QStringList features;
    QHash<QString, double> limits;
    QString productId; ///< Where the site stores it
};

struct Catalogue {
    QList<Plan> plans;
    bool anyPrice =
        false; ///< The site has no plans of its own: a plan's id is its price's, and `plans` only gives names
    QStringList otherProducts;          ///< Those that the configuration lists as not the site's
    QHash<QString, QString> priceNames; ///< Stripe's, for prices that the site does not name

    void learnPriceNames(const QList<StripeSubscription>& subscriptions);

    /// The plans as a site with these traits uses them.
    static Catalogue of(const QList<Plan>& plans, bool needsPlan);
    /// Empty if the price has no plan.
    QString planIdOf(const QString& priceId) const;
    const Plan* byId(const QString& id) const;
    /// Only a listed one: with `anyPrice`, a price has a plan all the same.
    const Plan* byPrice(const QString& priceId) const;
    /// The first item whose price has a plan.
    const StripeItem* plannedItem(const StripeSubscription& subscription) const;
    /// All its items are of products listed as another's, so it counts for nothing.
    bool isAnothers(const StripeSubscription& subscription) const;
    bool hasPlanOfProduct(const QString& productId) const;
    /// Empty if there is no such plan. For a sentence, planText() says so.
    QString planName(const QString& planId) const;
    /// Its plan's name, or its first price's id where it has no plan.
    QString planName(const StripeSubscription& subscription) const;
    /// The period of its planned item, or of its first.
    Period periodOf(const StripeSubscription& subscription) const;
};

/// What the site stores about a subscription.
struct SubscriptionState {
    QString status;
    QString planId;
    Period period;
    bool cancelAtPeriodEnd = false;
    MaybeInstant canceledAt;

    bool operator==(const SubscriptionState&) const = default;
    bool isCanceled() const { return status == u"canceled" || status == u"incomplete_expired"; }
    /// In the outbox's and the ledger's field names.
    QJsonObject toJson() const;
    static SubscriptionState fromJson(const QJsonObject& json);
};

struct SubscriptionRow {
    QString id;
    ReaderId readerId;
    QString stripeId; ///< Empty for a gift, a checkout that was only begun, or a flag
    SubscriptionState state;
    MaybeInstant marker; ///< The site drops events made before it
    QString version;     ///< Changes with every write
    MaybeInstant updatedAt;
    std::optional<bool> grants; ///< The site's own answer for this row, where its profile asks for one
    bool isGift = false;        ///< Its access did not come from Stripe
};

enum class Outcome { Handled, Ignored, Failed, Unprocessed };

constexpr Name nameOf(Outcome value) {
    using enum Outcome;
    switch (value) {
    case Handled: return {"handled", "Handled"};
    case Ignored: return {"ignored", "Ignored"};
    case Failed: return {"failed", "Failed"};
    case Unprocessed: return {"unprocessed", "Unprocessed"};
    }
    return {};
}

/// Why a stored payload was not read.
enum class PayloadProblem { None, TooLarge, TooDeep, NotAnEvent };

struct WebhookRow {
    StripeEvent event; ///< `id` and `type` are the row's own, whatever the payload says
    Instant receivedAt;
    MaybeInstant processedAt;
    Outcome outcome = Outcome::Unprocessed;
    QString reason; ///< The ignore reason, or the failure's class and message
    PayloadProblem payloadProblem = PayloadProblem::None;

    /// The event's own time, or its arrival if it has none.
    Instant at() const { return event.created.value_or(receivedAt); }
};

struct OutboxRow {
    enum class Effect { Other, Started, Updated, Canceled, PaymentSucceeded, PaymentFailed };

    QString id;
    QString type;
    Effect effect = Effect::Other;
    QString subject;
    QString eventId; ///< Empty for Started, until linkStartedRows() finds it
    Instant eventTime;
    Instant createdAt;
    QJsonObject data;             ///< No stable contract: any field can be absent
    bool publishingKnown = false; ///< False where the profile gives no `published_at`
    MaybeInstant publishedAt;
    std::optional<qint64> attempts; ///< None where the profile gives no `attempts`

    bool changesSubscription() const;
};

constexpr Name nameOf(OutboxRow::Effect value) {
    using enum OutboxRow::Effect;
    switch (value) {
    case Other: return {"other"};
    case Started: return {"started"};
    case Updated: return {"updated"};
    case Canceled: return {"canceled"};
    case PaymentSucceeded: return {"payment_succeeded"};
    case PaymentFailed: return {"payment_failed"};
    }
    return {};
}

/// The site's Started rows name no event: match each by subscription and time.
void linkStartedRows(QList<OutboxRow>& outbox, const QList<WebhookRow>& webhooks, const QList<SubscriptionRow>& rows);

} // namespace readerdesk
