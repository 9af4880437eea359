#pragma once

#include "models/core/time_range.h"
#include "models/domain/reader/query.h"
#include "models/domain/repair/comparison.h"
#include "models/domain/repair/ledger.h"
#include "models/domain/stripe/payments.h"

namespace readerdesk {

/// What the database knows about one reader.
struct StoredFacts {
    Reader reader;
    QList<SubscriptionRow> rows;
    QList<WebhookRow> webhooks;
    QList<OutboxRow> outbox;
    bool historyCut = false; ///< There were more webhook rows than we read; the oldest are left out

    QStringList linkedCustomers;
    QStringList withdrawnCustomers; ///< Linked once, and unlinked since
    QList<LedgerChange> changes;
    QList<Touch> touches;
    QList<Action> actions;
    QList<Decision> decisions;
    MaybeInstant lastRun;                 ///< When the last complete run over many ended
    QList<StripeEvent> indexedWithoutRow; ///< In our index of Stripe's events, and not among the site's rows
    Exemptions exemptions;                ///< Everyone's: a subscription may be exempted before it is anyone's
    MaybeInstant lastFullRun;             ///< When the last complete run over everyone began
    MaybeInstant repairOpenUntil;         ///< Until when a late delivery could undo one of their repairs
    QList<TimeRange> incidents;           ///< The outages that audits have remembered
    bool ledgerHidden = false;            ///< Setup has run, and this login may not read our schema
    bool historyPending = false;          ///< The log and the outbox are still to be read, so no cause is known

    const SubscriptionRow* row(const QString& subscriptionId) const;
    const WebhookRow* webhook(const QString& eventId) const;
    /// The customers that are the reader's for certain: the site's own and the linked ones.
    QStringList ownCustomers() const;
};

/// What points from a reader to a Stripe customer that the site does not have as theirs.
enum class Tie { PaidBefore, Checkout, SameAddress, Ticket };

constexpr Name nameOf(Tie value) {
    switch (value) {
    case Tie::PaidBefore: return {"paid_before", "has paid for this reader before"};
    case Tie::Checkout: return {"checkout", "named this reader in a checkout's metadata"};
    case Tie::SameAddress: return {"same_address", "has this reader's email address"};
    case Tie::Ticket: return {"ticket", "is named in the pasted text"};
    }
    return {};
}

/// Another Stripe customer that may be this reader. Nothing is granted on that guess.
struct UnlinkedCustomer {
    QString customerId;
    Tie tie = Tie::PaidBefore;
    QList<StripeSubscription> subscriptions;
};

/// Something that Stripe was asked, and that is not known all the same.
struct Gap {
    enum class Subject { Invoices, Charges, PaymentDetails, Events, Endpoint, Mentions, Products, OtherCustomers };

    Subject subject = Subject::Events;
    QString trouble;     ///< Empty if there was only too much to read
    QString permission;  ///< The one that the key lacks, as Stripe's dashboard calls it
    qsizetype count = 0; ///< How many were left out, where that is known

    bool operator==(const Gap&) const = default;
};

/// Why Stripe may not know what the site has of a reader, although the key is the site's.
struct Elsewhere {
    bool testMode = false; ///< It was made in test mode, and the key is a live one
    QString account;       ///< Its events came from this connected account, which is not the configured one
};

/// What Stripe said about one reader.
struct StripeFacts {
    QStringList customers; ///< All that their subscriptions are under
    QList<StripeSubscription> subscriptions;
    QStringList vanished;
    QStringList misplaced;
    QHash<QString, QString> disowned; ///< See Sides
    QList<UnlinkedCustomer> unlinked;
    bool othersLookedFor = false;
    QHash<QString, Tie> ties;                ///< Of the customers that are not the reader's own
    QList<StripeSubscription> otherProducts; ///< They count for nothing
    Money money;
    QList<StripeEvent> eventsWithoutRow;
    bool eventSearchCut = false; ///< Not all the events that could explain a difference were read
    std::optional<Endpoint> endpoint;
    std::optional<QList<Endpoint>> otherEndpoints; ///< Read only where the site has no full log
    QList<Gap> gaps;
    QStringList customersRead; ///< Whose subscriptions were listed
    Elsewhere elsewhere;       ///< Where that is which Stripe does not know

    const StripeSubscription* subscription(const QString& id) const;
};

/// An event of a type that the site acts on, and for which its log has no row.
struct RowlessEvent {
    StripeEvent event;
    bool missing = true; ///< Otherwise the site would keep no row of it, and nothing shows that it was lost
};

struct ReaderFacts {
    Rules rules;
    StoredFacts stored;
    std::optional<StripeFacts> stripe;
    QString unverifiedBecause; ///< Empty while Stripe has not been asked yet
    QList<Query> mentions;     ///< What else the pasted text held, which led to no reader

    Sides sides() const;
    /// Another Stripe customer that pays, for a reader whom none of their own subscriptions entitles.
    const UnlinkedCustomer* unlinkedPayer() const;
    /// From Stripe and from our index, oldest first.
    QList<RowlessEvent> rowlessEvents() const;
};

} // namespace readerdesk
