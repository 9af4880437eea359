#pragma once

#include "models/domain/repair/comparison.h"

#include <variant>

// An engineer's answer to a hold that needs a decision: the row's access ends.
namespace readerdesk {

enum class NoEnding { NoStatement, NotHeld, NoAccess, StillPaid, PaysUnderAnother, Exempt };

/// `decided` is what the policy made of `sides`.
std::variant<Change, NoEnding> planEnding(const QString& subscriptionId, const Comparison& decided, const Sides& sides,
                                          const Rules& rules);

} // namespace readerdesk
