#pragma once

#include "models/core/tone.h"
#include "models/domain/repair/sides.h"

// Whether a profile reads the site rightly, judged on some readers. A lost event makes a few of them differ from
// Stripe, and a wrong profile makes many.
namespace readerdesk {

struct SampledReader {
    Reader reader;
    QList<SubscriptionRow> rows;
    QList<StripeSubscription> subscriptions;
    QStringList askedIds;   ///< Their customers and subscriptions that Stripe was asked about
    QStringList unknownIds; ///< Those of them that it does not have

    /// Their ids that have the form of Stripe's. No other value is sent there: a wrong column could hold anything.
    QStringList customerIds() const;
    QStringList subscriptionIds() const;
};

enum class Standing { Agrees, LockedOut, NotPaying, Gift, Unverified };

constexpr Name nameOf(Standing value) {
    switch (value) {
    case Standing::Agrees: return {"agrees", "Agrees"};
    case Standing::LockedOut: return {"locked_out", "Pays, and has no access"};
    case Standing::NotPaying: return {"not_paying", "Has access, and does not pay"};
    case Standing::Gift: return {"gift", "Access did not come from Stripe"};
    case Standing::Unverified: return {"unverified", "Not checked with Stripe"};
    }
    return {};
}

Standing standingOf(const SampledReader& sampled, const Rules& rules);

enum class SampleCheck { Readers, IdForm, KnownAtStripe, Statuses, Times, Plans, Access };

constexpr Name nameOf(SampleCheck value) {
    switch (value) {
    case SampleCheck::Readers: return {"readers", "Readers"};
    case SampleCheck::IdForm: return {"id_form", "Ids"};
    case SampleCheck::KnownAtStripe: return {"known_at_stripe", "Stripe's account"};
    case SampleCheck::Statuses: return {"statuses", "Statuses"};
    case SampleCheck::Times: return {"times", "Times"};
    case SampleCheck::Plans: return {"plans", "Plans"};
    case SampleCheck::Access: return {"access", "Access"};
    }
    return {};
}

enum class SampleResult { Passed, Failed, NotChecked };

constexpr Name nameOf(SampleResult value) {
    switch (value) {
    case SampleResult::Passed: return {"passed", "Passed"};
    case SampleResult::Failed: return {"failed", "FAILED"};
    case SampleResult::NotChecked: return {"not_checked", "Not checked"};
    }
    return {};
}

constexpr Tone toneOf(SampleResult result) {
    return result == SampleResult::Passed ? Tone::Good : result == SampleResult::Failed ? Tone::Problem : Tone::Neutral;
}

/// What in the profile a failed check points to.
enum class WrongGuess {
    None,
    Email,
    Customer,
    Subscription,
    Key,
    StatusWord, ///< `about` is a status that Stripe does not have
    Status,
    TimeUnit,
    TimeZone, ///< By `offset`
    PeriodEnd,
    Plan,
    Rule, ///< `about` is a status that the site and the rule treat differently
    Grants,
};

struct SourceCheck {
    SampleCheck kind = SampleCheck::Readers;
    qsizetype looked = 0;
    qsizetype wrong = 0;
    bool againstStripe = true;
    WrongGuess suspect = WrongGuess::None;
    QString about;
    std::chrono::minutes offset{0}; ///< How far the site's times are ahead of Stripe's

    SampleResult result() const;
};

/// Those that apply to what the site stores. Without Stripe's word, they judge the values by themselves.
QList<SourceCheck> checkSample(const QList<SampledReader>& sample, const Rules& rules);

bool anyFailed(const QList<SourceCheck>& checks);

} // namespace readerdesk
