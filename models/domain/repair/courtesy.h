#pragma once

#include "models/domain/repair/finding.h"

// A courtesy while it stands: it hides its row's difference from Stripe, until its time is up or Stripe grants.
namespace readerdesk {

struct Courtesy {
    const Decision* decision = nullptr;
    const SubscriptionRow* row = nullptr;

    explicit operator bool() const { return row != nullptr; }
    bool isOver(Instant now) const { return decision->until() <= now; }
};

/// It points into the lists. There is none once the site has written something else over it.
Courtesy standingCourtesy(const QList<Decision>& decisions, const QList<SubscriptionRow>& rows, const Rules& rules);

bool hasAccessWithout(const Courtesy& courtesy, const Sides& sides, const Rules& rules);

/// Stands in for the row's ordinary finding.
Finding findingOf(const Courtesy& courtesy, const Sides& sides, const Rules& rules);

/// Takes the row to Stripe's state, or where that cannot be stored or may not grant, back to none.
Change closingOf(const Courtesy& courtesy, const Sides& sides, const Rules& rules);

} // namespace readerdesk
