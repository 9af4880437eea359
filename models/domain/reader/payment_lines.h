#pragma once

#include "models/domain/reader/payment.h"

namespace readerdesk {

/// One line of a reader's statement.
struct PaymentLine {
    enum class Kind { Invoice, Charge, Refund, Dispute };

    Kind kind = Kind::Invoice;
    QString id;
    MaybeInstant at;
    QString number;
    std::optional<qint64> amount;
    QString currency;
    QString status; ///< Stripe's; empty for a dispute of which only the charge was seen
    Tone tone = Tone::Neutral;
    QString reason; ///< Stripe's code for a decline, a refund or a dispute
    PaymentMethod method;
    std::optional<Payment> payment; ///< An invoice's
    QString receiptLink;
    QString pageId; ///< The invoice or charge whose page in Stripe's dashboard shows it
};

constexpr Name nameOf(PaymentLine::Kind value) {
    using enum PaymentLine::Kind;
    switch (value) {
    case Invoice: return {"invoice", "Invoice"};
    case Charge: return {"charge", "Charge"};
    case Refund: return {"refund", "Refund"};
    case Dispute: return {"dispute", "Dispute"};
    }
    return {};
}

/// Newest first.
QList<PaymentLine> paymentLinesOf(const Money& money, Instant now);

} // namespace readerdesk
