#include "models/wording/timeline/event_text.h"

#include "models/core/text.h"
#include "models/wording/money.h"
#include "models/wording/reader/payment_text.h"
#include "models/wording/source/fields.h"
#include "models/wording/times.h"

#include <QJsonArray>

namespace readerdesk {
namespace {

/// Fills %1 with the object's amount, or gives `bare` when the payload has none.
QString withAmount(const QJsonObject& object, const QString& field, const QString& pattern, const QString& bare) {
    const QString currency = object["currency"].toString();
    return object[field].isDouble() && !currency.isEmpty() ? pattern.arg(moneyText(object[field].toInteger(), currency))
                                                           : bare;
}

QString withRemark(const QString& text, const QString& remark) {
    return remark.isEmpty() ? text : Tr::tr("%1 (%2)").arg(text, remark);
}

QString codeInWords(const QJsonValue& code) {
    return code.toString().replace('_', ' ');
}

/// "invoice.payment_action_required" reads "Invoice payment action required".
QString typeInWords(QString type) {
    static const QRegularExpression version("^v\\d+\\.(core\\.)?");
    type.remove(version).replace('.', ' ').replace('_', ' ');
    return type.isEmpty() ? Tr::tr("An event with no type") : type.left(1).toUpper() + type.mid(1);
}

/// A subscription as one event describes it.
struct SubscriptionNews {
    StripeSubscription now;
    QJsonObject previous;
    QString plan;
    MaybeInstant periodEnd;
    Zone zone;

    QString until(const QString& text) const {
        return periodEnd ? Tr::tr("%1 until %2").arg(text, dayText(*periodEnd, zone)) : text;
    }
    QJsonValue previousItem() const { return previous["items"]["data"][0]; }
};

SubscriptionNews newsOf(const StripeEvent& event, const StripeSubscription& subscription, const Catalogue& catalogue,
                        Zone zone) {
    return {.now = subscription,
            .previous = event.previousAttributes(),
            .plan = !subscription.items.isEmpty() ? planText(catalogue, subscription) : Tr::tr("the subscription"),
            .periodEnd = catalogue.periodOf(subscription).end,
            .zone = zone};
}

QString startText(const SubscriptionNews& news) {
    if (news.now.status == u"trialing") {
        return news.until(Tr::tr("Started a trial of %1").arg(news.plan));
    }
    if (news.now.status == u"incomplete") {
        return Tr::tr("Began subscribing to %1, first payment pending").arg(news.plan);
    }
    return news.until(Tr::tr("Subscribed to %1").arg(news.plan));
}

QString endText(const SubscriptionNews& news) {
    if (news.now.cancellationReason == u"payment_failed") {
        return Tr::tr("Ended %1 after failed payments").arg(news.plan);
    }
    if (news.now.cancellationReason == u"payment_disputed") {
        return Tr::tr("Ended %1 after a disputed payment").arg(news.plan);
    }
    return Tr::tr("Canceled %1").arg(news.plan);
}

QString statusChangeText(const SubscriptionNews& news) {
    const QString& status = news.now.status;
    const QString was = news.previous["status"].toString();
    if (status == u"active") {
        const QString text = was == u"trialing"     ? Tr::tr("Moved from the trial to %1")
                             : was == u"incomplete" ? Tr::tr("Confirmed the first payment for %1")
                             : was == u"paused"     ? Tr::tr("Resumed %1")
                                                    : Tr::tr("Back in good standing on %1");
        return news.until(text.arg(news.plan));
    }
    if (status == u"canceled") {
        return endText(news);
    }
    if (status == u"incomplete_expired") {
        return Tr::tr("Never completed the first payment for %1").arg(news.plan);
    }
    return Tr::tr("Marked %1 as %2").arg(news.plan, statusText(status));
}

QString planChangeText(const SubscriptionNews& news, const Catalogue& catalogue) {
    const QString was = referencedId(news.previousItem()["price"]);
    if (was.isEmpty() || news.now.items.isEmpty() || was == news.now.items.first().priceId) {
        return {};
    }
    const Plan* plan = catalogue.byPrice(was);
    return Tr::tr("Switched from %1 to %2").arg(plan ? plan->name : was, news.plan);
}

bool periodMovedOn(const SubscriptionNews& news) {
    MaybeInstant was = instantFromJson(news.previous["current_period_end"]);
    if (!was) {
        was = instantFromJson(news.previousItem()["current_period_end"]);
    }
    return was && news.periodEnd && *was < *news.periodEnd;
}

QString updateText(const SubscriptionNews& news, const Catalogue& catalogue) {
    if (news.previous.contains("status") && news.previous["status"].toString() != news.now.status) {
        return statusChangeText(news);
    }
    if (QString switched = planChangeText(news, catalogue); !switched.isEmpty()) {
        return switched;
    }
    if (periodMovedOn(news)) {
        return news.now.status == u"trialing" ? news.until(Tr::tr("Extended the trial of %1").arg(news.plan))
                                              : news.until(Tr::tr("Renewed %1").arg(news.plan));
    }
    if (news.previous.contains("cancel_at_period_end") || news.previous.contains("cancel_at")) {
        const MaybeInstant end = news.now.cancelAtPeriodEnd ? news.periodEnd : news.now.cancelAt;
        if (end) {
            return Tr::tr("Set %1 to end on %2").arg(news.plan, dayText(*end, news.zone));
        }
        return (news.now.cancelAtPeriodEnd ? Tr::tr("Set %1 not to renew") : Tr::tr("Set %1 to renew again"))
            .arg(news.plan);
    }
    if (news.previous.contains("pause_collection")) {
        return (news.now.collectionPaused ? Tr::tr("Paused payments for %1") : Tr::tr("Resumed payments for %1"))
            .arg(news.plan);
    }
    return withRemark(Tr::tr("Updated %1").arg(news.plan), news.until(statusText(news.now.status)).trimmed());
}

QString subscriptionEventText(const StripeEvent& event, const Catalogue& catalogue, Zone zone) {
    const StripeSubscription subscription = StripeSubscription::fromJson(event.object());
    const SubscriptionNews news = newsOf(event, subscription, catalogue, zone);
    if (subscription.status.isEmpty()) {
        return typeInWords(event.type.section('.', 1));
    }
    if (event.createsSubscription()) {
        return startText(news);
    }
    if (event.deletesSubscription()) {
        return endText(news);
    }
    if (event.type.endsWith(".trial_will_end") && subscription.trialEnd) {
        return Tr::tr("The trial of %1 ends on %2").arg(news.plan, dayText(*subscription.trialEnd, zone));
    }
    return event.changesSubscription() ? updateText(news, catalogue)
                                       : withRemark(typeInWords(event.type.section('.', 1)), news.plan);
}

QString invoiceEventText(const StripeEvent& event, const Catalogue& catalogue) {
    const QJsonObject invoice = event.object();
    const StripeInvoice read = StripeInvoice::fromJson(invoice);
    const Plan* plan = catalogue.byPrice(read.priceIds.value(0));
    const auto forPlan = [&](const QString& text) { return plan ? Tr::tr("%1 for %2").arg(text, plan->name) : text; };

    if (event.type == u"invoice.paid" || event.type == u"invoice.payment_succeeded") {
        const QString paid =
            read.fromCredit > 0 && read.fromCredit >= read.total ? Tr::tr("Paid %1 from credit") : Tr::tr("Paid %1");
        return forPlan(paid.arg(invoicedText(read)));
    }
    if (event.type == u"invoice.payment_failed") {
        const qint64 attempt = invoice["attempt_count"].toInteger();
        return withRemark(
            forPlan(withAmount(invoice, "amount_due", Tr::tr("Failed to pay %1"), Tr::tr("Failed to pay an invoice"))),
            attempt > 1 ? Tr::tr("attempt %1").arg(attempt) : QString());
    }
    return withRemark(typeInWords(event.type), withAmount(invoice, "amount_due", "%1", {}));
}

QString chargeEventText(const QString& type, const QJsonObject& object) {
    if (type == u"charge.succeeded") {
        return withAmount(object, "amount", Tr::tr("Charged %1"), Tr::tr("Charge succeeded"));
    }
    if (type == u"charge.failed") {
        return withRemark(withAmount(object, "amount", Tr::tr("Could not charge %1"), Tr::tr("Charge failed")),
                          codeInWords(object["failure_code"]));
    }
    if (type == u"charge.refunded") {
        return withAmount(object, "amount_refunded", Tr::tr("Refunded %1"), Tr::tr("Refunded a charge"));
    }
    if (type == u"charge.dispute.created") {
        return withRemark(withAmount(object, "amount", Tr::tr("Disputed a charge of %1"), Tr::tr("Disputed a charge")),
                          codeInWords(object["reason"]));
    }
    if (type == u"charge.dispute.closed") {
        return withRemark(withAmount(object, "amount", Tr::tr("Dispute over %1 closed"), Tr::tr("Dispute closed")),
                          codeInWords(object["status"]));
    }
    return {};
}

QString paymentMethodName(const QJsonObject& method) {
    const QString lastDigits = method["card"]["last4"].toString();
    return lastDigits.isEmpty() ? Tr::tr("a payment method") : Tr::tr("the card ending %1").arg(lastDigits);
}

QString otherEventText(const StripeEvent& event) {
    const QJsonObject object = event.object();
    if (event.type == u"checkout.session.completed") {
        return withRemark(Tr::tr("Completed checkout"), withAmount(object, "amount_total", "%1", {}));
    }
    if (event.type == u"checkout.session.expired") {
        return Tr::tr("Left checkout unfinished");
    }
    if (event.type == u"payment_method.attached") {
        return Tr::tr("Added %1").arg(paymentMethodName(object));
    }
    if (event.type == u"payment_method.detached") {
        return Tr::tr("Removed %1").arg(paymentMethodName(object));
    }
    if (event.type == u"customer.updated" && event.previousAttributes().contains("email")) {
        return Tr::tr("Changed the email address at Stripe");
    }
    if (event.type == u"ping") {
        return Tr::tr("Connection test");
    }
    const QString charged = chargeEventText(event.type, object);
    return charged.isEmpty() ? withRemark(typeInWords(event.type), withAmount(object, "amount", "%1", {})) : charged;
}

} // namespace

QString eventText(const StripeEvent& event, const Catalogue& catalogue, Zone zone) {
    if (event.type.startsWith("customer.subscription.")) {
        return subscriptionEventText(event, catalogue, zone);
    }
    return event.type.startsWith("invoice.") ? invoiceEventText(event, catalogue) : otherEventText(event);
}

QString outcomeText(const WebhookRow& row, bool hasOutboxRow, const Vocabulary& vocabulary) {
    switch (row.outcome) {
    case Outcome::Unprocessed: return Tr::tr("The site stored this event and has not finished handling it.");
    case Outcome::Failed:
        return Tr::tr("The site received this event and failed on it: %1").arg(row.reason) +
               (row.reason.endsWith('.') ? "" : ".");
    case Outcome::Ignored:
        return Tr::tr("The site received this event and ignored it. %1").arg(ignoreReasonText(row.reason, vocabulary));
    case Outcome::Handled: break;
    }
    return hadNoEffect(row, hasOutboxRow, vocabulary)
               ? Tr::tr("The site marked this event as handled, but recorded no effect of it.")
               : Tr::tr("The site received this event and handled it.");
}

} // namespace readerdesk
