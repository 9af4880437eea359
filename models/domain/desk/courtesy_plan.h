#pragma once

#include "models/domain/reader/facts.h"

#include <variant>

// Whether a reader may be given courtesy access, and the write that gives it.
namespace readerdesk {

constexpr std::chrono::days longestCourtesy{365};
/// Support gives one reader at most the first within any stretch of the second.
constexpr std::chrono::days supportsCourtesy{14};
constexpr std::chrono::days courtesyWindow{60};

enum class NoCourtesy {
    NoStatement,
    Blocked,
    HasAccess,
    NotLonger,
    NoRow,
    SiteWithholds,
    NoSuchPlan,
    NeedsPlan,
    NoRuns,
    OverCap,
};

struct CourtesyWish {
    Instant until;
    QString plan; ///< A plan's name, in any case
    bool byEngineer = false;
};

/// `facts` must have Stripe's side.
std::variant<Change, NoCourtesy> planCourtesy(const ReaderFacts& facts, const CourtesyWish& wish);

/// For a day at least, given a plan where one is needed.
bool mayGetCourtesy(const ReaderFacts& facts);

/// The most whole days from now that support may give.
int courtesyDaysLeft(const QList<LedgerChange>& changes, Instant now);

} // namespace readerdesk
