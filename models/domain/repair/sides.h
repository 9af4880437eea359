#pragma once

#include "models/domain/source/access.h"
#include "models/domain/source/vocabulary.h"

#include <QHash>

namespace readerdesk {

/// All that the rules need besides a reader's own facts.
struct Rules {
    AccessRule access;
    Catalogue catalogue;
    Vocabulary vocabulary;
    Instant now;
};

/// What someone did to a row without an event or a repair.
enum class HandEdit { GaveAccess, EndedAccess };

/// Subscription ids, with until when nothing is taken away from each.
using Exemptions = QHash<QString, Instant>;

/// One reader at the site and at Stripe: all that the policy weighs. Subscriptions go by Stripe's ids.
struct Sides {
    Reader reader; ///< Empty for a customer whom the site does not know
    QList<SubscriptionRow> rows;
    QList<StripeSubscription> subscriptions;
    QStringList vanished;             ///< Rows whose subscription Stripe says it does not have
    QStringList misplaced;            ///< Subscriptions that Stripe gives this reader while the row is another's
    QHash<QString, QString> unread;   ///< Those about which Stripe gave no usable word, each with the trouble
    QHash<QString, QString> disowned; ///< Rows that we made under a link since withdrawn, each with the customer

    QList<StripeSubscription> paidElsewhere; ///< Under unlinked customers who may be this reader
    bool othersRead = false;                 ///< Every customer who may be this reader was read
    QString othersTrouble;                   ///< Why not, if they were looked for

    Exemptions exemptions;
    QHash<QString, HandEdit> handEdits;

    bool hasReader() const { return !reader.id.isEmpty(); }
    const SubscriptionRow* row(const QString& subscriptionId) const;
    const StripeSubscription* subscription(const QString& id) const;
};

const SubscriptionRow* rowOf(const QList<SubscriptionRow>& rows, const QString& subscriptionId);

/// The row that would mirror this subscription. Its plan is empty if no price has one.
SubscriptionState stateAtStripe(const StripeSubscription& subscription, const Catalogue& catalogue);
bool stripeGrants(const StripeSubscription& subscription, const Rules& rules);
bool stripeGrantsAny(const QList<StripeSubscription>& subscriptions, const Rules& rules);

} // namespace readerdesk
