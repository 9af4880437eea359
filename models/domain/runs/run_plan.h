#pragma once

#include "models/core/names.h"
#include "models/domain/repair/comparison.h"
#include "models/domain/source/ownership.h"

#include <QSet>

// The rules of a run over many readers: what differs, what waits, and when the brakes hold.
namespace readerdesk {

enum class RunScope { Recent, All };

constexpr Name nameOf(RunScope value) {
    using enum RunScope;
    switch (value) {
    case Recent: return {"recent", "Recent changes"};
    case All: return {"all", "Everyone"};
    }
    return {};
}

/// How far back RunScope::Recent looks.
constexpr auto recentPeriod = std::chrono::days(7);

struct Brakes {
    int maxRevocations = 0;
    int maxChanges = 0;
};

/// A reader on whom billing and Stripe differ. Of Stripe's side it has only the subscriptions that differ.
struct Difference {
    Sides sides;        ///< The reader is empty for a customer whom billing does not know
    QList<Hold> unread; ///< Subscriptions about which Stripe gave no usable word
    QStringList moved;  ///< Rows that are not what they were before Stripe was read
    Comparison comparison;

    bool hasReader() const { return !sides.reader.id.isEmpty(); }
    const StripeSubscription* subscription(const QString& id) const;
};

/// Subscription ids, with until when nothing is taken away from each.
using Exemptions = QHash<QString, Instant>;

/// Whether a subscription deserves a closer look. `row` is null if billing has none.
bool differsAlone(const StripeSubscription& subscription, const SubscriptionRow* row, const Owners& owners,
                  const Rules& rules);

/// The reader whom Stripe gives a running subscription while its row is another's, or nothing.
ReaderId rivalClaimant(const StripeSubscription& subscription, const Owners& owners, const Vocabulary& vocabulary);

/// Whether anything of this reader's changed at Stripe after `since`, so that billing may be about to hear of it.
/// `withEvents` are the subscriptions that have had an event since then.
bool isInFlight(const Difference& difference, const QSet<QString>& withEvents, Instant since, Instant now);

/// What a run may write for this reader. `further` holds back more.
Comparison compareInRun(const Difference& difference, const Rules& rules, const Exemptions& exemptions,
                        const Policy& further = {});

/// The policy that holds what the brakes forbid among these comparisons. Empty when they forbid nothing.
Policy brakePolicy(const QList<Difference>& differences, const Brakes& brakes);

} // namespace readerdesk
