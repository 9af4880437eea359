#pragma once

#include "models/domain/repair/resend_plan.h"

// What came of a resend, as the database shows it.
namespace readerdesk {

enum class ResendResult { Preview, Refused, Applied, Ignored, Failed, Unchanged, NotArrived, OutcomeUnknown };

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
    case OutcomeUnknown: return {"outcome_unknown", "outcome unknown"};
    }
    return {};
}

/// What the database shows of an event that was resent.
struct Sighting {
    std::optional<WebhookRow> row;
    QString outboxType;   ///< Of what the site emitted for it
    bool written = false; ///< The reader's rows show the expected write

    /// The site has got to the end of it since it was resent, whatever came of that.
    bool hasArrived(const ResendItem& item) const;
};

bool rowsShow(const QList<SubscriptionRow>& rows, const Change& write, const Rules& rules);

/// Nothing while there is no news.
std::optional<ResendResult> observeResend(const ResendItem& item, const Sighting& seen, const Vocabulary& vocabulary);

} // namespace readerdesk
