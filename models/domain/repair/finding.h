#pragma once

#include "models/domain/repair/hold.h"

#include <variant>

// How one subscription differs from its row. compare() puts these together.
namespace readerdesk {

using Finding = std::variant<std::monostate, Change, Hold>;

/// The write that makes `row` mirror `subscription`, even if it does already, or why the site cannot store that.
Finding rewriteIfStorable(const SubscriptionRow& row, const StripeSubscription& subscription, const Rules& rules);

class Finder {
public:
    Finder(const Sides& sides, const Rules& rules);

    Finding of(const StripeSubscription& subscription) const;
    /// Where one row stands for the best of the reader's subscriptions. These are the ones that were read.
    Finding ofWholeReader(const QList<const StripeSubscription*>& subscriptions) const;

private:
    Finding against(const SubscriptionRow* row, const StripeSubscription& subscription) const;
    Finding againstRow(const SubscriptionRow& row, const StripeSubscription& subscription) const;
    std::optional<Hold> whyWithheld(const StripeSubscription& subscription) const;
    Finding ofUnpaidAccess(const SubscriptionRow& row, const StripeSubscription* best) const;

    const Sides* m_sides;
    const Rules* m_rules;
    RowIndex m_rows;
    QHash<QString, const SubscriptionRow*> m_takenBack; ///< By the subscription that is to have it back
    bool m_hasAccess = false;                           ///< A courtesy does not count: it will end
    bool m_siteAnswers = false; ///< The reader's access goes by a rule of the site's own, which we cannot see into
    const StripeSubscription* m_newest = nullptr; ///< Of those that have a row
};

} // namespace readerdesk
