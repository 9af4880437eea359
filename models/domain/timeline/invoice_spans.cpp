#include "models/domain/timeline/invoice_spans.h"

#include "models/domain/reader/payment.h"
#include "models/domain/timeline/spans.h"

namespace readerdesk {

InvoicedTime invoicedTime(const ReaderFacts& facts) {
    QHash<QString, const WebhookRow*> latest;
    for (const WebhookRow& row : facts.stored.webhooks) {
        if (row.event.type.startsWith(u"invoice.") && !row.event.objectId.isEmpty()) {
            const WebhookRow*& known = latest[row.event.objectId];
            const bool isFinal = known && known->event.object()["status"].toString() == u"paid";
            known = isFinal || (known && known->at() > row.at()) ? known : &row;
        }
    }
    const Money money = facts.stripe ? facts.stripe->money : Money();
    QList<StripeInvoice> invoices;
    for (const StripeInvoice& invoice : money.invoices) {
        latest.remove(invoice.id);
        if (facts.stripe->subscription(invoice.subscriptionId)) {
            invoices.append(invoice);
        }
    }
    for (const WebhookRow* row : std::as_const(latest)) {
        invoices.append(StripeInvoice::fromJson(row->event.object()));
    }

    InvoicedTime time;
    for (const StripeInvoice& invoice : std::as_const(invoices)) {
        const Payment payment = paymentOf(invoice, money, facts.rules.now);
        if (invoice.period.start && payment.state != PaymentState::Void) {
            QList<Span>& unsettled = payment.isPending() ? time.pending : time.unpaid;
            (payment.isPaid() ? time.paid : unsettled).append({*invoice.period.start, invoice.period.end});
        }
    }
    time.paid = mergedSpans(time.paid);
    time.unpaid = spansWithout(mergedSpans(time.unpaid), time.paid);
    time.pending = spansWithout(mergedSpans(time.pending), mergedSpans(time.paid + time.unpaid));
    return time;
}

} // namespace readerdesk
