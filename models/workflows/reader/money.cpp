#include "models/workflows/reader/money.h"

#include "models/core/parallel.h"
#include "models/domain/reader/verdict.h"
#include "models/workflows/reader/gaps.h"

namespace readerdesk::workflows {
namespace {

constexpr qsizetype mostOfAKind = 2;

/// One request, and the permission that it takes.
struct DetailRead {
    QString permission;
    std::function<void(Money&)> read;
};

template <typename T>
void sortNewestFirst(QList<T>& list) {
    std::stable_sort(list.begin(), list.end(),
                     [](const T& left, const T& right) { return left.created > right.created; });
}

void askAboutInvoices(QList<DetailRead>& reads, const stripe::Api& api, const StripeSubscription& leading,
                      const Money& money, Instant now) {
    const StripeInvoice* present = presentInvoice(leading, money);
    for (const StripeInvoice* invoice : {present, upgradeInvoice(leading, money)}) {
        const QString intent = invoice ? invoice->paymentIds.filter("pi_").value(0) : QString();
        if (!intent.isEmpty() && invoice->isOpen() && !leading.hasEnded()) {
            reads.append({"PaymentIntents", [&api, intent](Money& into) { into.intents = api.intent(intent); }});
        }
    }
    if (present && present->discount > 0) {
        reads.append(
            {"Coupons", [&api, id = present->id](Money& into) { into.invoices = api.invoiceWithCoupons(id); }});
    }
    if (leading.status == u"paused" ||
        (present && !leading.hasEnded() && present->isOpen() && paymentOf(*present, money, now).isTroubled())) {
        reads.append({"PaymentMethods", [&api, id = leading.customerId](Money& into) {
                          into.methods = api.paymentMethodsOf(id);
                          into.methodsRead = true;
                      }});
    }
}

void askAboutCharges(QList<DetailRead>& reads, const stripe::Api& api, const Money& money) {
    qsizetype disputes = 0;
    qsizetype refunds = 0;
    for (const StripeCharge& charge : money.charges) {
        if (charge.disputed && disputes++ < mostOfAKind) {
            reads.append({"Disputes", [&api, id = charge.id](Money& into) { into.disputes = api.disputesOf(id); }});
        }
        if (charge.refunded && refunds++ < mostOfAKind) {
            reads.append({"Charges", [&api, id = charge.id](Money& into) { into.refunds = api.refundsOf(id); }});
        }
    }
}

} // namespace

void MoneyRead::add(const MoneyRead& other) {
    const Money& more = other.money;
    for (const StripeInvoice& invoice : more.invoices) {
        money.invoices.removeIf([&](const StripeInvoice& each) { return each.id == invoice.id; });
    }
    money.invoices += more.invoices;
    money.charges += more.charges;
    sortNewestFirst(money.invoices);
    sortNewestFirst(money.charges);
    money.olderInvoices |= more.olderInvoices;
    money.olderCharges |= more.olderCharges;
    money.methodsRead |= more.methodsRead;
    money.intents += more.intents;
    money.refunds += more.refunds;
    money.disputes += more.disputes;
    money.methods += more.methods;
    money.schedules += more.schedules;
    for (const Gap& gap : other.gaps) {
        money.invoicesRead &= gap.subject != Gap::Subject::Invoices;
        money.chargesRead &= gap.subject != Gap::Subject::Charges;
        if (!gaps.contains(gap)) {
            gaps.append(gap);
        }
    }
}

MoneyRead readMoney(const Context& context, const QStringList& customers) {
    QList<MoneyRead> parts(2 * customers.size());
    forEachInParallel(parts.size(), context.stop(), [&, places = parts.data()](qsizetype index) {
        Money& money = places[index].money;
        const QString& id = customers[index / 2];
        if (index % 2 == 0) {
            orLeaveGap(
                places[index].gaps, Gap::Subject::Invoices,
                [&] { std::tie(money.invoices, money.olderInvoices) = context.stripe().recentInvoices(id); },
                "Invoices");
        } else {
            orLeaveGap(
                places[index].gaps, Gap::Subject::Charges,
                [&] { std::tie(money.charges, money.olderCharges) = context.stripe().recentCharges(id); }, "Charges");
        }
    });
    MoneyRead all{{.invoicesRead = true, .chargesRead = true}};
    for (const MoneyRead& part : std::as_const(parts)) {
        all.add(part);
    }
    return all;
}

MoneyRead readMoneyDetails(const Context& context, const StripeFacts& facts, const Rules& rules) {
    const stripe::Api& api = context.stripe();
    QList<DetailRead> reads;
    if (const StripeSubscription* leading = leadingSubscription(facts.subscriptions, rules)) {
        askAboutInvoices(reads, api, *leading, facts.money, rules.now);
    }
    askAboutCharges(reads, api, facts.money);
    if (!stripeGrantsAny(facts.subscriptions, rules)) {
        for (const QString& id : facts.customers.mid(0, mostOfAKind)) {
            reads.append({"Subscriptions", [&api, id](Money& into) { into.schedules = api.schedulesOf(id); }});
        }
    }
    MoneyRead all{facts.money};
    for (const MoneyRead& part : mapInParallel(reads, context.stop(), [](const DetailRead& each) {
             MoneyRead read;
             orLeaveGap(read.gaps, Gap::Subject::PaymentDetails, [&] { each.read(read.money); }, each.permission);
             return read;
         })) {
        all.add(part);
    }
    return all;
}

} // namespace readerdesk::workflows
