#include "app/sandbox/demo/stage.h"

// Readers whose stories can be told on any site. What they come to depends on the site's habits.
namespace readerdesk::sandbox {
namespace {

/// Lists the reader with the site's own answer on their access.
void tellStory(Stage& stage, const QString& name, const QString& story,
               const std::function<void(const Reader&)>& script) {
    const Reader reader = stage.world.reader(name + "@example.test");
    script(reader);
    stage.demo.cases << DemoCase{.email = reader.email,
                                 .story = story + (stage.world.grants(reader) ? " (has access)" : " (no access)")};
}

/// Falls behind, and pays `ago`.
Event recover(Stage& stage, const Subscription& subscription, Ago ago, Fate fate) {
    stage.world.change(subscription, ago + day, {{"status", "unpaid"}});
    stage.pay(subscription, ago + second);
    return stage.world.change(subscription, ago, {{"status", "active"}}, fate);
}

void playMishaps(Stage& stage) {
    World& world = stage.world;
    tellStory(
        stage, "lost.payment", "Fell behind and paid, and that never reached the site",
        [&](const Reader& reader) { recover(stage, stage.subscriber(reader, 9 * day, 2), 5 * hour, Fate::Lost); });
    tellStory(
        stage, "failed.event", "Fell behind and paid, and the site failed on the event",
        [&](const Reader& reader) { recover(stage, stage.subscriber(reader, 11 * day, 1), 9 * hour, Fate::Raise); });
    tellStory(stage, "lost.renewal", "Paid, and the renewal never reached the site",
              [&](const Reader& reader) { stage.renewal(reader, day + 3 * hour, Fate::Lost); });
    tellStory(stage, "lost.signup", "Subscribed, and the site never heard", [&](const Reader& reader) {
        stage.pay(world.subscribe(reader, 20 * hour, {.fate = Fate::Lost}), 20 * hour - second);
    });
    tellStory(stage, "lost.cancellation", "Cancelled, and the site never heard",
              [&](const Reader& reader) { world.cancel(stage.subscriber(reader, 20 * day, 1), 4 * day, Fate::Lost); });
    tellStory(
        stage, "second.customer", "Pays as a Stripe customer whom the site does not know",
        [&](const Reader& reader) { stage.subscriber({.stripeId = world.stripeCustomer(reader.email)}, 3 * day, 0); });
}

void playHabits(Stage& stage) {
    World& world = stage.world;
    tellStory(stage, "late.event", "Fell behind and paid, and the older event came last", [&](const Reader& reader) {
        const Subscription subscription = stage.subscriber(reader, 12 * day, 1);
        const Event older = world.change(subscription, day + 2 * hour, {{"status", "unpaid"}}, Fate::Lost);
        world.change(subscription, day, {{"status", "active"}});
        world.deliver(older, 15 * hour);
    });
    tellStory(stage, "same.second", "Subscribed and paid within one second", [&](const Reader& reader) {
        const Subscription subscription = world.subscribe(reader, 30 * hour, {.fields = {{"status", "incomplete"}}});
        world.change(subscription, 30 * hour, {{"status", "active"}});
        stage.pay(subscription, 30 * hour);
    });
    tellStory(
        stage, "unpaid.upgrade", "Pays, and began a second subscription without paying", [&](const Reader& reader) {
            stage.subscriber(reader, 16 * day, 2);
            world.subscribe(reader, 7 * hour, {.prices = {"price_premium"}, .fields = {{"status", "incomplete"}}});
        });
}

} // namespace

void playCasesOfAnySite(Stage& stage) {
    playMishaps(stage);
    playHabits(stage);
    tellStory(stage, "healthy", "Nothing is wrong",
              [&](const Reader& reader) { stage.subscriber(reader, 9 * day, 4); });
    tellStory(stage, "cancelled", "Cancelled last week",
              [&](const Reader& reader) { stage.world.cancel(stage.subscriber(reader, month + 8 * day, 2), 8 * day); });
}

} // namespace readerdesk::sandbox
