#pragma once

#include "models/domain/reader/facts.h"
#include "models/domain/reader/payment.h"

namespace readerdesk {

/// Something about a reader's money that the present invoice does not tell.
struct MoneyNote {
    /// The most telling first.
    enum class Kind {
        PaidAfterEnd,
        CanceledAfterDecline,
        PaidTimeLeft,
        TrialWithoutMethod,
        Scheduled,
        OneTime,
        NewMethodUnused,
        NewMethodUntried,
        UpgradeWaits,
        OlderOpen,
        DisputeWon,
    };

    Kind kind = Kind::OlderOpen;
    QString subject; ///< The id of the invoice, charge, schedule or dispute
    MaybeInstant at;
    QString planName;
    std::optional<Payment> payment;
    qint64 amount = 0;
    QString currency;
    qsizetype count = 1;
    PaymentMethod method;
};

constexpr Name nameOf(MoneyNote::Kind value) {
    using enum MoneyNote::Kind;
    switch (value) {
    case PaidAfterEnd: return {"paid_after_end"};
    case CanceledAfterDecline: return {"canceled_after_decline"};
    case PaidTimeLeft: return {"paid_time_left"};
    case TrialWithoutMethod: return {"trial_without_method"};
    case Scheduled: return {"starts_later"};
    case OneTime: return {"one_time_purchase"};
    case NewMethodUnused: return {"new_method_unused"};
    case NewMethodUntried: return {"new_method_untried"};
    case UpgradeWaits: return {"upgrade_waits"};
    case OlderOpen: return {"older_invoice_open"};
    case DisputeWon: return {"dispute_won"};
    }
    return {};
}

/// In the order of their kinds. `leading` is the subscription that the ticket is about, and `payment` its present one.
QList<MoneyNote> moneyNotesOf(const StripeSubscription* leading, const std::optional<Payment>& payment,
                              const ReaderFacts& facts);

} // namespace readerdesk
