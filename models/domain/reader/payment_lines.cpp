#include "models/domain/reader/payment_lines.h"

namespace readerdesk {
namespace {

using LineKind = PaymentLine::Kind;

PaymentLine invoiceLine(const Payment& payment) {
    const StripeInvoice& invoice = payment.invoice;
    const StripeCharge charge = payment.lastCharge.value_or(StripeCharge());
    return {.kind = LineKind::Invoice,
            .id = invoice.id,
            .at = invoice.created,
            .number = invoice.number,
            .amount = invoice.total,
            .currency = invoice.currency,
            .status = invoice.status,
            .tone = nameOf(payment.state).tone,
            .method = charge.method,
            .payment = payment,
            .receiptLink = invoice.isPaid() ? (charge.receiptLink.isEmpty() ? invoice.link : charge.receiptLink) : "",
            .pageId = invoice.id};
}

PaymentLine chargeLine(const StripeCharge& charge, const StripeInvoice* invoice) {
    const Tone unsettled = charge.status == u"failed" ? Tone::Problem : Tone::Neutral;
    const bool numberIsTheInvoices = charge.receiptNumber.isEmpty() && charge.succeeded() && invoice;
    return {.kind = LineKind::Charge,
            .id = charge.id,
            .at = charge.created,
            .number = numberIsTheInvoices ? invoice->receiptNumber : charge.receiptNumber,
            .amount = charge.amount,
            .currency = charge.currency,
            .status = charge.status,
            .tone = charge.succeeded() ? Tone::Good : unsettled,
            .reason = charge.declineCode,
            .method = charge.method,
            .receiptLink = charge.receiptLink,
            .pageId = charge.id};
}

/// The charge's reversals of one kind. If they were not read, `unread` stands for them.
QList<PaymentLine> reversalLines(LineKind kind, QList<StripeReversal> reversals, const StripeCharge& charge,
                                 const std::optional<StripeReversal>& unread) {
    reversals.removeIf([&](const StripeReversal& each) { return each.chargeId != charge.id; });
    if (reversals.isEmpty() && unread) {
        reversals.append(*unread);
    }
    QList<PaymentLine> lines;
    for (const StripeReversal& each : std::as_const(reversals)) {
        lines.append({.kind = kind,
                      .id = each.id,
                      .at = each.created,
                      .amount = each.amount == 0 ? std::nullopt : std::optional(-each.amount),
                      .currency = charge.currency,
                      .status = each.status,
                      .tone = kind == LineKind::Dispute && each.status != u"won" ? Tone::Warning : Tone::Neutral,
                      .reason = each.reason,
                      .method = charge.method,
                      .receiptLink = charge.receiptLink,
                      .pageId = charge.id});
    }
    return lines;
}

} // namespace

QList<PaymentLine> paymentLinesOf(const Money& money, Instant now) {
    QList<std::pair<MaybeInstant, PaymentLine>> placed;
    for (const StripeCharge& charge : money.charges) {
        const auto unreadIf = [](bool happened, qint64 amount) {
            return happened ? std::optional(StripeReversal{.amount = amount}) : std::nullopt;
        };
        for (const PaymentLine& line :
             reversalLines(LineKind::Dispute, money.disputes, charge, unreadIf(charge.disputed, 0)) +
                 reversalLines(LineKind::Refund, money.refunds, charge,
                               unreadIf(charge.refunded, charge.amountRefunded)) +
                 QList{chargeLine(charge, money.invoiceOf(charge))}) {
            placed.append({line.at ? line.at : charge.created, line});
        }
    }
    for (const StripeInvoice& invoice : money.invoices) {
        placed.append({invoice.created, invoiceLine(paymentOf(invoice, money, now))});
    }
    std::stable_sort(placed.begin(), placed.end(),
                     [](const auto& left, const auto& right) { return left.first > right.first; });
    QList<PaymentLine> lines;
    for (const auto& [place, line] : std::as_const(placed)) {
        lines.append(line);
    }
    return lines;
}

} // namespace readerdesk
