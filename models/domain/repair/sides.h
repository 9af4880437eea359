#pragma once

#include "models/domain/desk/decision.h"
#include "models/domain/source/access.h"
#include "models/domain/source/vocabulary.h"
#include "models/domain/source/writes.h"

#include <QHash>

namespace readerdesk {

/// All that the rules need besides a reader's own facts.
struct Rules {
    AccessRule access;
    Catalogue catalogue;
    Vocabulary vocabulary;
    Instant now;
    Writes writes;

    bool stores(Field field) const { return vocabulary.stores.contains(field); }
    bool writesPlan() const { return stores(Field::Plan) && writes.plan; }
    bool canStore(const QString& status) const;
    /// The site keeps only whether a reader has access, so its statuses are active and canceled.
    bool keepsOnlyAFlag() const { return vocabulary.traits.oneRowPerReader && !stores(Field::Status); }
    /// No row under a customer whom only we have linked could give the reader access.
    bool ignoresLinks() const { return vocabulary.traits.rowsFollowCustomer && !writes.link; }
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
    QList<Decision> decisions;
    QHash<QString, HandEdit> handEdits;
    bool allListed = false; ///< `subscriptions` are all that the reader's customers have, and not only some that differ

    bool hasReader() const { return !reader.id.isEmpty(); }
    bool isBlocked() const { return decisionOf(decisions, Decision::Kind::Block) != nullptr; }
    const StripeSubscription* subscription(const QString& id) const;
};

/// The row that bears this id. For the row that stands for a subscription, and in loops, use RowIndex.
const SubscriptionRow* rowOf(const QList<SubscriptionRow>& rows, const QString& subscriptionId);

/// Finds the row that stands for a subscription. It points into `rows`.
class RowIndex {
public:
    RowIndex(const QList<SubscriptionRow>& rows, const Rules& rules);

    /// Its own, else the begun checkout that its metadata names, else the row for the whole reader.
    const SubscriptionRow* of(const StripeSubscription& subscription) const;
    const SubscriptionRow* byStripeId(const QString& id) const { return m_byStripeId.value(id); }
    /// Null unless the site has one row for a whole reader.
    const SubscriptionRow* whole() const { return m_whole; }

private:
    QHash<QString, const SubscriptionRow*> m_byStripeId;
    QHash<QString, const SubscriptionRow*> m_checkouts; ///< By their own id
    const SubscriptionRow* m_whole = nullptr;
};

/// The site's own customers for the reader.
QStringList customersAtSite(const Reader& reader);

/// Its access did not come from Stripe, so it is never taken away.
bool isGift(const SubscriptionRow& row, const Rules& rules);

/// Stripe's state in the site's terms, with the fields that the site does not store too. Its plan is empty if no price
/// has one.
SubscriptionState stateAtStripe(const StripeSubscription& subscription, const Rules& rules);
/// `wanted` as it would be stored over `before`, or in a new row: a field that the site does not keep stays as it is.
SubscriptionState asStored(SubscriptionState wanted, const SubscriptionRow* before, const Rules& rules);
/// Nothing that can be compared sets the row's plan apart from the subscription's.
bool planAgrees(const QString& planId, const StripeSubscription& subscription, const Rules& rules);
bool stripeGrants(const StripeSubscription& subscription, const Rules& rules);
bool stripeGrantsAny(const QList<StripeSubscription>& subscriptions, const Rules& rules);

} // namespace readerdesk
