#pragma once

#include "models/core/names.h"
#include "models/core/text.h"
#include "models/domain/repair/comparison.h"

namespace readerdesk {

/// One event that someone wants resent, and whether that can work.
struct ResendItem {
    enum class Prospect { ShouldWork, Doubtful, Refused };

    StripeEvent event; ///< Only the id is set if neither side knows it
    bool atStripe = false;
    std::optional<WebhookRow> row;
    std::optional<Reader> reader;
    bool billingKnowsReader = false;

    QString summary; ///< What the event says
    Prospect prospect = Prospect::ShouldWork;
    QString refusal;   ///< A code: too_old, no_such_event, wrong_mode, would_remove_access, already_ended
    QStringList notes; ///< Why, and what billing should emit

    /// Whether its arrival would show in the database. Billing does not touch a row that it has finished.
    bool arrivalShows() const { return !row || row->outcome == Outcome::Unprocessed; }
};

struct ResendFacts {
    Rules rules;
    Endpoint endpoint;
    QHash<ReaderId, QList<SubscriptionRow>> rowsByReader;
};

using SubscriptionReader = std::function<std::optional<StripeSubscription>(const QString& id)>;

/// Sorts oldest first, and fills in each item's summary, prospect and notes. Events that would leave a row with less
/// access are refused as `would_remove_access` unless the subscription, read through `atStripeNow`, bears that out,
/// and those that would start one that has ended since as `already_ended`.
void assessResends(QList<ResendItem>& items, const ResendFacts& facts, const SubscriptionReader& atStripeNow);

enum class ResendResult { Preview, Refused, Applied, Ignored, Failed, Unchanged, NotArrived };

constexpr Name nameOf(ResendResult value) {
    using enum ResendResult;
    switch (value) {
    case Preview: return {"preview", "preview"};
    case Refused: return {"refused", "refused"};
    case Applied: return {"applied", "applied"};
    case Ignored: return {"ignored", "ignored"};
    case Failed: return {"failed", "failed"};
    case Unchanged: return {"unchanged", "unchanged"};
    case NotArrived: return {"not_arrived", "not arrived"};
    }
    return {};
}

struct ResendOutcome {
    QString eventId;
    std::optional<Reader> reader;
    ResendResult result = ResendResult::Preview;
    QString refusal; ///< Also: trial_not_arrived, cancelled, stripe_refused
    QString message; ///< What was seen
};

/// What the database shows after a resend, or nothing while there is no news.
std::optional<ResendOutcome> observeResend(const ResendItem& item, const WebhookRow& rowNow, const QString& outboxType,
                                           const Vocabulary& vocabulary);

/// The outcome when the wait ended with no news.
ResendOutcome resendWithoutNews(const ResendItem& item, bool hasRow);

} // namespace readerdesk
