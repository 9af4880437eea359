#pragma once

#include "models/core/names.h"
#include "models/domain/repair/policy.h"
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

/// Whether a subscription deserves a closer look. `rows` are those that may stand for it.
bool differsAlone(const StripeSubscription& subscription, const QList<SubscriptionRow>& rows, const Owners& owners,
                  const Rules& rules);

/// The reader whom Stripe gives a running subscription while its row is another's, or nothing.
ReaderId rivalClaimant(const StripeSubscription& subscription, const Owners& owners, const Vocabulary& vocabulary);

/// The reader's subscriptions that changed at Stripe after `since`, so that the site may be about to hear of it.
/// `withEvents` are all that have had an event since then.
QSet<QString> inFlightOf(const Sides& sides, const QSet<QString>& withEvents, Instant since, Instant now);

/// What a run is about to do, counted reader by reader.
struct Toll {
    qint64 changes = 0;
    qint64 revocations = 0;

    /// A revocation that only waits for a look at the reader's other customers counts as one.
    void add(const Comparison& comparison);
    std::optional<Brake> brake(const Brakes& brakes) const;
};

/// It grants on a row that the site withholds access from, for which another of their subscriptions may be the reason.
bool overrulesSite(const Comparison& comparison, const Rules& rules);

/// Whether the reader would lose something, or would but for the customers that nobody has looked for yet.
bool standsToLose(const Comparison& comparison);

} // namespace readerdesk
