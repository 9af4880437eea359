#pragma once

#include "models/domain/reader/payment.h"
#include "models/wording/voice.h"

// An invoice and its payment, in words. Only methodText() holds anything personal.
namespace readerdesk {

/// What was invoiced: "$21.60 (3 seats, $5.40 off with the coupon Spring, $3.60 of it tax)".
QString invoicedText(const StripeInvoice& invoice);
/// What is in those brackets. Often nothing.
QString invoiceDetailText(const StripeInvoice& invoice);

/// "Visa ending 4242", "SEPA debit", or nothing.
QString methodText(const PaymentMethod& method);

/// The bank's reason, to follow a colon.
QString declineText(const QString& code);

/// What became of it, in a sentence or two.
QString paymentText(const Payment& payment, const Voice& voice);

/// What the agent should do about it. Nothing once it is paid.
QString paymentAdvice(const Payment& payment);

} // namespace readerdesk
