#pragma once

#include "models/core/names.h"

// How a site's webhook handler behaves, as its profile says. The defaults are what is safe to assume of an unknown
// one: a rule takes Unknown for the most harmful value, and no sentence claims it.
namespace readerdesk {

enum class WritesFrom { Unknown, Payload, FreshRead };

constexpr Name nameOf(WritesFrom value) {
    switch (value) {
    case WritesFrom::Unknown: return {"unknown"};
    case WritesFrom::Payload: return {"payload"};
    case WritesFrom::FreshRead: return {"fresh_read"};
    }
    return {};
}

/// Which events leave a row. Only where all do is a row's absence evidence.
enum class EventLog { None, Unfinished, All };

constexpr Name nameOf(EventLog value) {
    switch (value) {
    case EventLog::None: return {"none"};
    case EventLog::Unfinished: return {"unfinished"};
    case EventLog::All: return {"all"};
    }
    return {};
}

/// What an older event does when it arrives after a newer one, or a second event within the same second.
enum class LateEvent { Unknown, Dropped, Harmless, Overwrites };

constexpr Name nameOf(LateEvent value) {
    switch (value) {
    case LateEvent::Unknown: return {"unknown"};
    case LateEvent::Dropped: return {"dropped"};
    case LateEvent::Harmless: return {"harmless"};
    case LateEvent::Overwrites: return {"overwrites"};
    }
    return {};
}

enum class OnFailure {
    Unknown,
    Parked,    ///< Stripe is answered 200, and a row remains
    Retried,   ///< Stripe is answered with an error
    Swallowed, ///< Stripe is answered 200, and nothing remains
};

constexpr Name nameOf(OnFailure value) {
    switch (value) {
    case OnFailure::Unknown: return {"unknown"};
    case OnFailure::Parked: return {"parked"};
    case OnFailure::Retried: return {"retried"};
    case OnFailure::Swallowed: return {"swallowed"};
    }
    return {};
}

/// Where in a subscription the handler looks for the period.
enum class PeriodFrom { Either, TopLevel, Items };

constexpr Name nameOf(PeriodFrom value) {
    switch (value) {
    case PeriodFrom::Either: return {"either"};
    case PeriodFrom::TopLevel: return {"top_level"};
    case PeriodFrom::Items: return {"items"};
    }
    return {};
}

/// What `customer.subscription.updated` does for a subscription that has no row.
enum class UpdateWithoutRow { Unknown, Ignored, MakesRow, OverwritesAnother };

constexpr Name nameOf(UpdateWithoutRow value) {
    switch (value) {
    case UpdateWithoutRow::Unknown: return {"unknown"};
    case UpdateWithoutRow::Ignored: return {"ignored"};
    case UpdateWithoutRow::MakesRow: return {"makes_row"};
    case UpdateWithoutRow::OverwritesAnother: return {"overwrites_another"};
    }
    return {};
}

struct Traits {
    WritesFrom writesFrom = WritesFrom::Unknown;
    PeriodFrom periodFrom = PeriodFrom::Either;
    EventLog log = EventLog::None; ///< None too where this login may not read it
    LateEvent lateEvent = LateEvent::Unknown;
    LateEvent sameSecond = LateEvent::Unknown;
    OnFailure onFailure = OnFailure::Unknown;
    bool rerunsFailed = true;  ///< A resend of an event that failed or was ignored
    bool rerunsHandled = true; ///< A resend of one that was handled
    UpdateWithoutRow updateWithoutRow = UpdateWithoutRow::Unknown;
    bool creationOverwrites = true; ///< `created` writes to a row that exists
    bool deletionMakesRow = false;
    bool canceledIsFinal = false;    ///< No event revives a canceled row
    bool needsPlan = false;          ///< It stores no subscription whose price has no plan
    bool oneRowPerPlan = false;      ///< It cannot store two live subscriptions on one plan
    bool oneRowPerReader = false;    ///< A flag, a date or columns on the reader stand for all their subscriptions
    bool rowsFollowCustomer = false; ///< A row is a reader's only through a customer that the site has as theirs
    QList<int> unsignedAnswers;      ///< Its statuses for an unsigned POST while all is well. Empty if not known
    int noSecretAnswer = 0;          ///< Its status without a signing secret, where that differs from those
};

/// The site's own words, for advice. Any may be empty, and the sentence then does without.
struct SiteWords {
    QString name;          ///< "Pay"
    QString secretSetting; ///< Where its signing secret is set
    QString secretAdvice;  ///< A sentence on rotating that secret
    QString refusalLog;    ///< What its log says when it refuses a delivery
    QString whereToLook;   ///< A sentence on where failures show, when its tables do not hold them
    QString ruleAdvice;    ///< A sentence that asks for [access], where the integration leaves the rule to the app
    QString syncCommand;   ///< Its own way to read {{subscription}} of {{customer}} afresh, ready to paste
    QString writeSkips;    ///< A sentence on what a direct write does not run
};

} // namespace readerdesk
