#include "app/sandbox/demo/stage.h"

namespace readerdesk::sandbox {
namespace {

Reader starring(Stage& stage, const QString& name, const QString& cause, const QString& story,
                const QString& flag = {}) {
    return stage.featured({name + "@example.test", cause, story, flag});
}

/// A subscriber whose card was declined at the renewal `ago`.
Subscription declinedRenewal(Stage& stage, const Reader& reader, Ago ago) {
    Subscription subscription = stage.subscriber(reader, ago + month, 1);
    stage.world.turnPeriod(subscription);
    stage.world.failedInvoice(subscription, ago - hour);
    stage.world.change(subscription, ago - hour - second, {{"status", "past_due"}});
    return subscription;
}

void playBrokenRenewals(Stage& stage) {
    stage.renewal(starring(stage, "lost.renewal", "event_missing", "Paid, and the renewal never reached billing"),
                  day + 3 * hour, Fate::Lost);
    stage.renewal(starring(stage, "parked.renewal", "event_failed", "Billing failed on the renewal: a deadlock"),
                  day + 7 * hour, Fate::Raise);
    stage.renewal(starring(stage, "half.done", "event_unprocessed", "Billing stored the renewal and never finished"),
                  19 * hour, Fate::Crash);
    stage.renewal(starring(stage, "swallowed", "event_no_effect", "The renewal is marked handled and changed nothing"),
                  3 * day + 5 * hour, Fate::Swallow);

    const Reader forgotten = starring(stage, "long.ago", "drift", "A yearly renewal lost before Stripe's 30 days");
    stage.world.renew(stage.subscriber(forgotten, year + 41 * day, 0, "price_annual"), Fate::Lost);
}

void playAgreements(Stage& stage) {
    World& world = stage.world;
    stage.subscriber(starring(stage, "healthy", "healthy", "Nothing is wrong"), 9 * day, 4);
    starring(stage, "never.subscribed", "never_subscribed", "Registered and never paid");
    world.cancel(
        stage.subscriber(starring(stage, "cancelled", "subscription_ended", "Cancelled last week"), 25 * day, 2),
        8 * day);
    const Reader declined = starring(stage, "card.declined", "payment_failed", "Stripe gave up on the card");
    world.cancel(declinedRenewal(stage, declined, 20 * day), 6 * day, Fate::Normal, "payment_failed");
}

void playOddArrivals(Stage& stage) {
    World& world = stage.world;
    const Reader late = starring(stage, "late.arrival", "healthy", "Locked out for nine hours until the renewal came");
    world.deliver(stage.renewal(late, 4 * day, Fate::Lost).event, 4 * day - 9 * hour);

    const Subscription wavering = stage.subscriber(
        starring(stage, "stale.event", "healthy", "An old event came last and rightly lost"), 14 * day, 1);
    const Event leaving = world.change(wavering, 5 * day, {{"cancel_at_period_end", true}}, Fate::Lost);
    world.change(wavering, 5 * day - 10 * minute, {{"cancel_at_period_end", false}}, Fate::Normal);
    world.changePrices(wavering, 5 * day - 12 * minute, {"price_premium"});
    world.deliver(leaving, 5 * day - hour);

    const Reader swapped = starring(stage, "out.of.order", "out_of_order", "Two events of one second, the older last");
    const Ago turn = day + 11 * hour;
    const Subscription raced = stage.subscriber(swapped, turn + month, 1);
    const Event older = world.change(raced, turn, {{"default_payment_method", newId("pm")}}, Fate::Lost);
    world.renew(raced);
    world.deliver(older, turn - 7 * second);
}

void playMismatches(Stage& stage) {
    World& world = stage.world;
    stage.subscriber(starring(stage, "unknown.price", "unknown_plan", "Bought an offer that billing has no plan for"),
                     30 * hour, 0, "price_winter_offer");

    const Reader early = stage.featured(
        {"ignored@example.test", "event_ignored", "Paid before billing knew their Stripe customer"}, {.linked = false});
    stage.subscriber(early, 3 * day + 2 * hour, 0);
    world.db().run("update customers set processor_customer_id = $2 where id = $1", {early.id, early.stripeId});

    const Subscription edited = stage.subscriber(
        starring(stage, "edited.by.hand", "changed_outside_billing", "Someone cancelled the row in SQL"), 11 * day, 2);
    world.db().run("update subscriptions set status = 'canceled', updated_at = $2 where processor_subscription_id = $1",
                   {edited.id, world.at(day)});

    const Subscription paused = stage.subscriber(
        starring(stage, "paused", "needs_decision", "Paused at Stripe, which billing cannot store"), 13 * day, 1);
    world.change(paused, 4 * day, {{"status", "paused"}});
}

void playIdentities(Stage& stage) {
    World& world = stage.world;
    const Reader twice = starring(stage, "second.customer", "unlinked_customer", "Pays as another Stripe customer");
    stage.subscriber({.stripeId = world.stripeCustomer(twice.email)}, 4 * day + 6 * hour, 0);

    const Reader moved = starring(stage, "other.account", "unverified", "Their ids belong to another Stripe account");
    world.stripe().remove(stage.subscriber(moved, 200 * day, 0, "price_annual").id);
    world.stripe().remove(moved.stripeId);

    stage.demo.cases.append({"stripe.only@example.test", {}, "Pays at Stripe, and billing has no such reader"});
    stage.subscriber({.stripeId = world.stripeCustomer(stage.demo.cases.last().email)}, 5 * day + 4 * hour, 0);

    stage.subscriber(starring(stage, "family", {}, "Two readers share this address"), 17 * day, 2);
    stage.subscriber(world.reader("Family@example.test"), 90 * day, 0, "price_annual");
}

void playFlags(Stage& stage) {
    World& world = stage.world;
    const Reader doubled =
        starring(stage, "double.billed", "needs_decision", "Pays twice for one plan", "double_billed");
    stage.subscriber(doubled, 16 * day, 1);
    stage.subscriber(doubled, 6 * day, 0);

    const auto chargeOfNew = [&](const Reader& reader, Ago ago) {
        return world.chargeOf(stage.pay(world.subscribe(reader, ago), ago - 3 * second));
    };
    world.dispute(chargeOfNew(starring(stage, "disputed", "healthy", "Disputed a charge", "disputed"), 12 * day),
                  3 * day);
    world.refund(chargeOfNew(starring(stage, "refunded", "healthy", "Was refunded", "refunded"), 8 * day), 5 * day);

    const Reader away = starring(stage, "on.holiday", "healthy", "Payments are on hold", "collection_paused");
    const QJsonObject pause{{"behavior", "void"}, {"resumes_at", world.unixTime(-40 * day)}};
    world.change(stage.subscriber(away, 15 * day, 2), 6 * day, {{"pause_collection", pause}});

    declinedRenewal(stage, starring(stage, "card.retrying", {}, "Stripe is retrying the card", "payment_retrying"),
                    day + 14 * hour);

    const Reader leaving = starring(stage, "ends.soon", "healthy", "Leaves in four days", "ends_soon");
    world.change(stage.subscriber(leaving, 26 * day, 3), 9 * day,
                 {{"cancel_at_period_end", true},
                  {"cancel_at", world.unixTime(-4 * day)},
                  {"canceled_at", world.unixTime(9 * day)},
                  {"cancellation_details", QJsonObject{{"reason", "cancellation_requested"}}}});
}

} // namespace

void playCases(Stage& stage) {
    playBrokenRenewals(stage);
    playMismatches(stage);
    playOddArrivals(stage);
    playIdentities(stage);
    playAgreements(stage);
    playFlags(stage);
}

} // namespace readerdesk::sandbox
