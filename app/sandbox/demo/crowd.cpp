#include "app/sandbox/demo/stage.h"

namespace readerdesk::sandbox {
namespace {

void playLoyalReader(Stage& stage, Ago periodStart) {
    static const QStringList prices{"price_digital",     "price_digital",     "price_digital",     "price_digital",
                                    "price_premium",     "price_premium",     "price_digital_eur", "price_digital_eur",
                                    "price_digital_gbp", "price_digital_jpy", "price_student"};
    const int renewals = stage.random(4);
    const QString& price = prices[stage.random(int(prices.size()))];
    stage.subscriber(stage.person(), periodStart, renewals, price);
}

void playLoyalReaders(Stage& stage) {
    // No period ends within a day, since nothing would renew it while the demo is open.
    for (int count = 0; count < 100; ++count) {
        playLoyalReader(stage, stage.between(7 * day, 29 * day));
    }
    for (Ago ago = 7 * day; ago > 3 * hour; ago -= 90 * minute) {
        playLoyalReader(stage, ago - stage.between({}, hour));
    }
    for (Ago ago = 2 * hour; ago > 7 * minute; ago -= 11 * minute) {
        playLoyalReader(stage, ago);
    }
    for (int count = 0; count < 30; ++count) {
        stage.subscriber(stage.person(), stage.between(3 * day, 360 * day), count % 2, "price_annual");
    }
}

void playComingsAndGoings(Stage& stage) {
    World& world = stage.world;
    for (int count = 0; count < 8; ++count) {
        const Ago left = stage.between(5 * day, 60 * day);
        world.cancel(stage.subscriber(stage.person(), left + 12 * day, count % 3), left);

        const Ago upgraded = stage.between(3 * day, 15 * day);
        world.changePrices(stage.subscriber(stage.person(), upgraded + 9 * day, 1), upgraded, {"price_premium"});

        const Ago tried = stage.between(3 * day, 12 * day);
        const QJsonObject trial{{"status", "trialing"},
                                {"trial_start", world.unixTime(tried)},
                                {"trial_end", world.unixTime(tried - 14 * day)}};
        world.subscribe(stage.person(), tried, {.length = 14 * day, .fields = trial});

        stage.person(); // Registered, and never subscribed.
    }
}

} // namespace

void playCrowd(Stage& stage) {
    playLoyalReaders(stage);
    playComingsAndGoings(stage);
}

} // namespace readerdesk::sandbox
