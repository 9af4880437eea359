#include "app/sandbox/demo/money.h"

#include "app/sandbox/demo/stage.h"

namespace readerdesk::sandbox {
namespace {

using Who = const Reader&;

QString disputeOf(World& w, Till till, Who reader) {
    return w.dispute(till.pay(till.renewed(reader, 16 * day).second, 16 * day - hour), 10 * day).objectId;
}

QJsonObject trialOf(const World& w, const QString& behavior) {
    return {{"status", "trialing"},
            {"trial_end", w.unixTime(4 * day)},
            {"default_payment_method", QJsonValue()},
            {"trial_settings", QJsonObject{{"end_behavior", QJsonObject{{"missing_payment_method", behavior}}}}}};
}

QList<MoneyStory> storiesOfThePresentInvoice() {
    return {
        {"paid.with.coupon", "Three seats, a coupon and tax",
         [](World& w, Till till, Who reader) {
             const QJsonObject coupon{{"id", newId("co")}, {"object", "coupon"}, {"name", "Winter"}};
             const QString discount = w.stripe().put({{"id", newId("di")},
                                                      {"object", "discount"},
                                                      {"source", QJsonObject{{"coupon", w.stripe().put(coupon)}}}});
             const QString invoice = till.renewed(reader, 8 * day,
                                                  {{"total", 2592},
                                                   {"amount_due", 2592},
                                                   {"discounts", QJsonArray{discount}},
                                                   {"receipt_number", "2381-4471"},
                                                   {"total_discount_amounts", QJsonArray{QJsonObject{{"amount", 540}}}},
                                                   {"total_taxes", QJsonArray{QJsonObject{{"amount", 432}}}}})
                                         .second;
             const QJsonObject line = w.stripe().object(invoice).value("lines")["data"][0].toObject();
             w.stripe().update(invoice,
                               {{"lines", QJsonObject{{"data", QJsonArray{merged(line, {{"quantity", 3}})}}}}});
             till.pay(invoice, 8 * day - hour, till.saveCard(reader, year, "7310"));
         }},
        {"paid.from.credit", "Credit covered the renewal",
         [](World&, Till till, Who reader) {
             till.pay(till.renewed(reader, 9 * day,
                                   {{"amount_due", 0}, {"starting_balance", -2700}, {"ending_balance", -1800}})
                          .second,
                      9 * day - hour);
         }},
        {"no.funds", "Declined, and Stripe will retry",
         [](World&, Till till, Who reader) {
             till.overdue(reader, 4 * day, {.code = "insufficient_funds", .retryIn = 7 * day});
         }},
        {"debit.bounced", "The debit bounced, and the subscription stays active",
         [](World& w, Till till, Who reader) {
             const QString invoice = till.renewed(reader, 12 * day).second;
             till.attempt(invoice, 8 * day, {.code = "account_closed", .method = Till::bankAccount()});
             w.stripe().update(invoice, {{"status", "void"}, {"auto_advance", false}});
         }},
        {"debit.on.its.way", "A bank debit has not cleared yet",
         [](World&, Till till, Who reader) {
             till.attempt(till.renewed(reader, 5 * day).second, 5 * day - hour,
                          {.status = "pending", .method = Till::bankAccount()});
         }},
        {"not.charged.yet", "Renewed minutes ago, and the invoice is a draft",
         [](World&, Till till, Who reader) { till.renewed(reader, 25 * minute, {{"status", "draft"}}); }},
        {"pays.by.invoice", "Invoiced, and not yet due",
         [](World& w, Till till, Who reader) {
             till.renewed(reader, 10 * day,
                          {{"collection_method", "send_invoice"}, {"due_date", w.unixTime(-20 * day)}});
         }},
        {"invoice.overdue", "Invoiced, and late",
         [](World& w, Till till, Who reader) {
             till.renewed(reader, 21 * day, {{"collection_method", "send_invoice"}, {"due_date", w.unixTime(7 * day)}});
         }},
        {"needs.3ds", "The bank wants the holder's confirmation",
         [](World&, Till till, Who reader) {
             till.await(till.overdue(reader, 4 * day, {.code = "authentication_required"}).second, "use_stripe_sdk");
         }},
        {"microdeposits", "The bank account is not verified yet",
         [](World& w, Till till, Who reader) {
             const Subscription subscription = w.subscribe(reader, 4 * day);
             till.await(till.bill(subscription, 4 * day), "verify_with_microdeposits");
         }},
        {"old.card", "Saved a new card, and Stripe tries the old one",
         [](World& w, Till till, Who reader) {
             const QJsonObject old = till.saveCard(reader, year, "5100");
             const auto subscription =
                 till.overdue(reader, 6 * day, {.code = "expired_card", .retryIn = 9 * day, .method = old}).first;
             w.stripe().update(subscription.id, {{"default_payment_method", old["id"]}});
             till.saveCard(reader, 5 * day, "1881");
         }},
    };
}

QList<MoneyStory> storiesOfEndings() {
    return {
        {"paid.too.late", "Paid after Stripe gave up",
         [](World& w, Till till, Who reader) {
             const auto [subscription, invoice] = till.overdue(reader, 18 * day);
             w.cancel(subscription, 5 * day, Fate::Normal, "payment_failed");
             till.pay(invoice, 4 * day);
         }},
        {"cut.off", "The site canceled seconds after a decline",
         [](World& w, Till till, Who reader) {
             w.cancel(till.overdue(reader, 4 * day).first, 4 * day - hour - 4 * second);
         }},
        {"time.left", "Canceled at once, with paid time left",
         [](World& w, Till till, Who reader) {
             w.cancel(till.paying(reader, 9 * day, {.prices = {"price_annual"}}), 4 * day);
         }},
        {"trial.no.card", "The trial ended with no card",
         [](World& w, Till, Who reader) {
             w.cancel(w.subscribe(reader, 18 * day, {.length = 14 * day, .fields = trialOf(w, "cancel")}), 4 * day);
         }},
        {"bought.once", "Made a one-time purchase", [](World& w, Till, Who reader) { w.charge(reader, 4 * day); }},
        {"starts.later", "Booked a subscription for next week",
         [](World& w, Till, Who reader) {
             const QJsonObject phase{{"start_date", w.unixTime(-6 * day)},
                                     {"items", QJsonArray{QJsonObject{{"price", "price_digital"}}}}};
             w.stripe().put({{"id", newId("sub_sched")},
                             {"object", "subscription_schedule"},
                             {"customer", reader.stripeId},
                             {"status", "not_started"},
                             {"created", w.unixTime(day)},
                             {"phases", QJsonArray{phase}}});
         }},
    };
}

QList<MoneyStory> storiesBesideAPaidInvoice() {
    return {
        {"older.invoice", "Paid this month, and not the last",
         [](World& w, Till till, Who reader) {
             const Subscription subscription = till.overdue(reader, month + 7 * day).first;
             w.turnPeriod(subscription);
             till.pay(till.bill(subscription, 7 * day), 7 * day - hour);
             w.change(subscription, 7 * day - hour, {{"status", "active"}});
         }},
        {"upgrade.unpaid", "An upgrade waits for its payment",
         [](World& w, Till till, Who reader) {
             const Subscription subscription = till.paying(reader, 10 * day);
             till.attempt(till.bill(subscription, 5 * hour,
                                    {{"billing_reason", "subscription_update"},
                                     {"total", 667},
                                     {"amount_due", 667},
                                     {"amount_remaining", 667}}),
                          5 * hour);
             w.stripe().update(
                 subscription.id,
                 {{"pending_update",
                   QJsonObject{{"expires_at", w.unixTime(-18 * hour)},
                               {"subscription_items", QJsonArray{QJsonObject{{"price", "price_premium"}}}}}}});
         }},
        {"dispute.open", "A dispute is open", [](World& w, Till till, Who reader) { disputeOf(w, till, reader); }},
        {"dispute.won", "A dispute was won",
         [](World& w, Till till, Who reader) { w.stripe().update(disputeOf(w, till, reader), {{"status", "won"}}); }},
        {"dispute.lost", "A dispute was lost",
         [](World& w, Till till, Who reader) { w.stripe().update(disputeOf(w, till, reader), {{"status", "lost"}}); }},
        {"two.prices", "An upgrade added its price to the old one",
         [](World&, Till till, Who reader) {
             till.paying(reader, 11 * day, {.prices = {"price_digital", "price_premium"}});
         }},
        {"two.plans", "An upgrade made a second subscription",
         [](World&, Till till, Who reader) {
             till.paying(reader, 20 * day);
             till.paying(reader, 11 * day, {.prices = {"price_premium"}});
         }},
        {"two.customers", "Pays for two plans as two Stripe customers",
         [](World& w, Till till, Who reader) {
             till.paying(reader, 20 * day);
             till.paying({.stripeId = w.stripeCustomer(reader.email)}, 11 * day, {.prices = {"price_premium"}});
         }},
    };
}

} // namespace

QList<MoneyStory> moneyStories() {
    return storiesOfThePresentInvoice() + storiesOfEndings() + storiesBesideAPaidInvoice();
}

void playMoney(Stage& stage) {
    for (const MoneyStory& each : moneyStories()) {
        each.play(stage.world, Till(stage.world), stage.featured({each.name + "@example.test", {}, each.story}));
    }
}

} // namespace readerdesk::sandbox
