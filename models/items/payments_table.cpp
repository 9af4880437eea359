#include "models/items/payments_table.h"

#include "models/wording/money.h"
#include "models/wording/reader/payment_text.h"
#include "models/wording/source/fields.h"
#include "models/wording/times.h"

namespace readerdesk::items {
namespace {

QString paymentLineDetail(const PaymentLine& line, Zone zone) {
    if (!line.payment) {
        return line.kind == PaymentLine::Kind::Charge ? declineText(line.reason) : statusText(line.reason);
    }
    const StripeInvoice& invoice = line.payment->invoice;
    QStringList parts = {invoiceDetailText(invoice)};
    if (invoice.period.start) {
        parts.prepend(Tr::tr("%1 to %2").arg(dayText(*invoice.period.start, zone), dayText(*invoice.period.end, zone)));
    }
    if (invoice.fromCredit > 0) {
        parts << Tr::tr("%1 from credit").arg(moneyText(invoice.fromCredit, invoice.currency));
    }
    if (invoice.nextAttempt && !invoice.isPaid()) {
        parts << Tr::tr("next try on %1").arg(dayText(*invoice.nextAttempt, zone));
    }
    return distinct(parts).join(", ");
}

} // namespace

QList<Column<PaymentLine>> paymentColumns() {
    using Line = const PaymentLine&;
    return {{.key = "at", .title = Tr::tr("Date"), .time = &PaymentLine::at, .width = 15},
            {.key = "kind",
             .title = Tr::tr("Kind"),
             .text = [](Line line) { return labelOf(line.kind); },
             .value = [](Line line) { return codeOf(line.kind); },
             .width = 7},
            {.key = "number", .title = Tr::tr("Number"), .text = &PaymentLine::number, .width = 14},
            {.key = "amount",
             .title = Tr::tr("Amount"),
             .text = [](Line line) { return line.amount ? moneyText(*line.amount, line.currency) : QString(); },
             .number = [](Line line) { return line.amount.value_or(0); },
             .width = 9},
            {.key = "status",
             .title = Tr::tr("Status"),
             .text = [](Line line) { return line.payment ? labelOf(line.payment->state) : statusText(line.status); },
             .tone = &PaymentLine::tone,
             .width = 17},
            {.key = "method",
             .title = Tr::tr("Method"),
             .text = [](Line line) { return methodText(line.method); },
             .width = 16},
            {.key = "detail", .title = Tr::tr("Detail"), .width = 30, .sentence = paymentLineDetail}};
}

} // namespace readerdesk::items
