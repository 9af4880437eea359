#include "app/sandbox/demo/stage.h"

namespace readerdesk::sandbox {
namespace {

/// The stage loses whatever falls in the outage: a run of renewals, three new readers, then the renewals' invoices.
void playOutage(Stage& stage) {
    for (int index = 0; index < 12; ++index) {
        stage.subscriber(stage.person(), Stage::outageStart - index * 190 * second, 1 + index % 2);
    }
    for (const int minutes : {59, 53, 46}) {
        stage.subscriber(stage.person(), Stage::outageEnd + minutes * minute, 0);
    }
}

/// One miss a day: mostly payments, which cost no access, and now and then a renewal.
void playTrickle(Stage& stage) {
    for (int days = 0; days < 10; ++days) {
        const Ago ago = days * day + stage.between(6 * hour, 20 * hour);
        if (days % 4 == 3) {
            stage.renewal(stage.person(), ago, Fate::Lost);
        } else {
            const Subscription subscription = stage.subscriber(stage.person(), ago + hour + month, 0);
            stage.world.turnPeriod(subscription);
            stage.pay(subscription, ago, Fate::Lost);
        }
    }
}

void playParkedRows(Stage& stage) {
    World& world = stage.world;
    const auto someTime = [&] { return stage.between(3 * day, 6 * day); };
    for (int count = 0; count < 5; ++count) {
        stage.renewal(stage.person(), someTime(), Fate::Raise);
    }
    for (int count = 0; count < 2; ++count) {
        stage.renewal(stage.person(), someTime(), Fate::Crash);
    }
    for (int count = 0; count < 4; ++count) {
        stage.subscriber(stage.person(), someTime(), 0, "price_winter_offer");
    }
    // The bank asked for confirmation, so the subscription began in a status that billing cannot store.
    for (int count = 0; count < 3; ++count) {
        const Ago ago = someTime();
        const Subscription pending = world.subscribe(stage.person(), ago, {.fields = {{"status", "incomplete"}}});
        stage.pay(pending, ago - 50 * second);
        world.change(pending, ago - 51 * second, {{"status", "active"}});
    }
}

/// Failures whose messages differ only in ids, on events that cost nobody access.
void playParkedPayments(Stage& stage) {
    for (int count = 0; count < 7; ++count) {
        const Ago ago = stage.between(3 * hour, 40 * hour);
        const Event paid = stage.pay(stage.world.subscribe(stage.person(), ago), ago - 3 * second, Fate::Lost);
        stage.world.billing().store(paid.payload, paid.created.addSecs(2),
                                    "failed:Billing::Receipts::MissingTaxRate: no rate for invoice " + paid.objectId);
        stage.world.stripe().update(paid.id, {{"pending_webhooks", 0}});
    }
}

/// Readers who moved to the annual plan without billing noticing: their old month is about to run out.
void playComingLapses(Stage& stage) {
    World& world = stage.world;
    const auto upgrade = [&](const Reader& reader, Ago left, Ago ago, Fate fate) {
        const Subscription subscription = stage.subscriber(reader, month - left, 1);
        world.change(
            subscription, ago,
            {{"items", makeItems(subscription.id, {world.stripe().object("price_annual")}, world.unixTime(ago))},
             {"current_period_start", world.unixTime(ago)},
             {"current_period_end", world.unixTime(ago - year)}},
            fate);
        stage.pay(subscription, ago - 4 * second);
    };
    upgrade(stage.featured({"about.to.lapse@example.test", "event_no_effect",
                            "Paid for a year, and billing will lock them out in three days"}),
            3 * day, 26 * hour, Fate::Swallow);
    upgrade(stage.person(), 2 * day, 4 * day, Fate::Swallow);
    upgrade(stage.person(), 5 * day, 3 * day, Fate::Raise);
    upgrade(stage.person(), 6 * day, 5 * day, Fate::Swallow);
}

void playFreeRiders(Stage& stage) {
    World& world = stage.world;
    const Reader rider =
        stage.featured({"free.rider@example.test", "event_failed", "Cancelled, and billing still lets them in"});
    world.cancel(stage.subscriber(rider, 12 * day, 2), 6 * day, Fate::Raise);
    world.cancel(stage.subscriber(stage.person(), 100 * day, 0, "price_annual"), 11 * day, Fate::Swallow);
}

} // namespace

void playIncidents(Stage& stage) {
    playOutage(stage);
    playTrickle(stage);
    playParkedRows(stage);
    playParkedPayments(stage);
    playComingLapses(stage);
    playFreeRiders(stage);
}

void playTroubledHour(Stage& stage) {
    for (Ago ago = 45 * minute; ago > 5 * minute; ago -= 6 * minute) {
        stage.subscriber(stage.person(), ago, 1);
    }
}

void playUnsentCancellations(Stage& stage) {
    QStringList types = stage.world.stripe().enabledEvents();
    types.removeAll("customer.subscription.deleted");
    stage.world.stripe().setEnabledEvents(types);
    const Reader reader = stage.featured(
        {"not.sent@example.test", "event_not_sent", "Cancelled after the endpoint stopped asking for cancellations"});
    stage.world.cancel(stage.subscriber(reader, 10 * day, 1), 22 * hour);
}

} // namespace readerdesk::sandbox
