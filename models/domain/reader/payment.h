#pragma once

#include "models/core/names.h"
#include "models/core/tone.h"
#include "models/domain/stripe/payments.h"

// What became of an invoice. A subscription's status does not say: it is active through most of these.
namespace readerdesk {

enum class PaymentState {
    Paid,
    Failed,
    Processing,
    NotChargedYet,
    Invoiced,
    NeedsAction,
    Overdue,
    Open, ///< Stripe has tried, and what came of it could not be read
    Void,
    WrittenOff,
};

struct PaymentStateName {
    const char* code = nullptr;
    const char* label = nullptr;
    Tone tone = Tone::Neutral;
};

constexpr PaymentStateName nameOf(PaymentState value) {
    using enum PaymentState;
    switch (value) {
    case Paid: return {"paid", "paid", Tone::Good};
    case Failed: return {"failed", "failed", Tone::Problem};
    case Processing: return {"processing", "on its way", Tone::Neutral};
    case NotChargedYet: return {"not_charged_yet", "not charged yet", Tone::Neutral};
    case Invoiced: return {"invoiced", "not yet due", Tone::Neutral};
    case NeedsAction: return {"needs_action", "waits for the reader", Tone::Warning};
    case Overdue: return {"overdue", "overdue", Tone::Problem};
    case Open: return {"open", "open", Tone::Warning};
    case Void: return {"void", "void", Tone::Neutral};
    case WrittenOff: return {"written_off", "written off", Tone::Warning};
    }
    return {};
}

struct Payment {
    PaymentState state = PaymentState::Open;
    StripeInvoice invoice;
    std::optional<StripeCharge> lastCharge;
    QString declineCode;
    QString awaitedAction; ///< Stripe's `next_action`

    bool isPaid() const { return state == PaymentState::Paid; }
    /// Nobody has to do anything for the money to come.
    bool isPending() const;
    /// The money is late, and will not come by itself as things stand.
    bool isTroubled() const { return nameOf(state).tone == Tone::Problem || nameOf(state).tone == Tone::Warning; }
    /// The page on which the reader can pay, where that is the mend.
    QString link() const;
};

Payment paymentOf(const StripeInvoice& invoice, const Money& money, Instant now);

/// The invoice of an upgrade that Stripe holds back until it is paid.
const StripeInvoice* upgradeInvoice(const StripeSubscription& subscription, const Money& money);

/// The newest invoice for the subscription's present period, or for its last one once it has ended.
const StripeInvoice* presentInvoice(const StripeSubscription& subscription, const Money& money);

} // namespace readerdesk
