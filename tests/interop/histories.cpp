#include "tests/interop/histories.h"

namespace readerdesk::testing {

using sandbox::Ago, sandbox::Fate, sandbox::day, sandbox::hour, sandbox::month;

Histories::Histories(sandbox::World& world, RealSite& site, quint32 seed, int readers)
    : m_world(&world), m_site(&site), m_random(seed) {
    all.resize(readers);
    for (History& history : all) {
        history.reader = site.signUp();
        live(history);
    }
    std::ranges::shuffle(m_late, m_random);
    for (const sandbox::Event& event : m_late) {
        site.deliver(event);
    }
}

bool Histories::pays(const History& history) const {
    return std::ranges::any_of(history.subscriptions, [this](const sandbox::Subscription& each) {
        const QJsonValue status = m_world->stripe().object(each.id).value("status");
        return status == "active" || status == "trialing";
    });
}

void Histories::live(History& history) {
    Ago ago = 6 * day - m_random.bounded(24) * hour;
    for (int left = m_random.bounded(7); left > 0; --left, ago -= (1 + m_random.bounded(18)) * hour) {
        const bool running = !history.subscriptions.isEmpty() &&
                             m_world->stripe().object(history.subscriptions.last().id).value("status") != "canceled";
        if (!running || m_random.bounded(10) == 0) {
            subscribe(history, ago);
        } else {
            change(history, ago);
        }
    }
    if (m_random.bounded(8) == 0) {
        m_site->beginCheckout(history.reader);
        history.steps << "abandoned a Checkout";
    }
}

void Histories::subscribe(History& history, Ago ago) {
    const QJsonObject metadata = m_random.bounded(2) == 0 ? m_site->beginCheckout(history.reader) : QJsonObject();
    const QString status = QStringList{"incomplete", "trialing"}.value(m_random.bounded(6), "active");
    const sandbox::Subscription subscription = m_world->subscribe(
        history.reader, ago, {.fate = Fate::Lost, .fields = {{"status", status}, {"metadata", metadata}}});
    history.subscriptions << subscription;
    send(history, "subscribed, " + status, subscription.created);
    if (status == "incomplete") {
        history.troubled = true;
        send(history, "active in the same second",
             m_world->change(subscription, ago, {{"status", "active"}}, Fate::Lost));
    }
    if (!metadata.isEmpty()) {
        const QJsonObject session{{"id", sandbox::newId("cs")},      {"object", "checkout.session"},
                                  {"mode", "subscription"},          {"customer", history.reader.stripeId},
                                  {"subscription", subscription.id}, {"metadata", metadata}};
        send(history, "completed a Checkout",
             m_world->emitEvent("checkout.session.completed", session, ago, Fate::Lost));
    }
}

void Histories::change(History& history, Ago ago) {
    const sandbox::Subscription subscription = history.subscriptions.last();
    const auto update = [&](const QString& what, const QJsonObject& fields) {
        send(history, what, m_world->change(subscription, ago, fields, Fate::Lost));
    };
    const bool behind = m_world->stripe().object(subscription.id).value("status") == "past_due";
    const int roll = m_random.bounded(8);
    if (roll < 2) {
        send(history, "canceled", m_world->cancel(subscription, ago, Fate::Lost));
    } else if (behind || roll < 5) {
        const QString status = behind ? "active" : "past_due";
        update(status, {{"status", status}});
    } else if (roll == 5) {
        send(history, "upgraded", m_world->changePrices(subscription, ago, {"price_premium"}, Fate::Lost));
    } else if (roll == 6) {
        update("gave notice", {{"cancel_at_period_end", true},
                               {"canceled_at", m_world->unixTime(ago)},
                               {"cancel_at", m_world->periodEnd(subscription).toSecsSinceEpoch()}});
    } else {
        update("renewed", {{"current_period_start", m_world->unixTime(ago)},
                           {"current_period_end", m_world->unixTime(ago - month)}});
    }
}

void Histories::send(History& history, const QString& what, const sandbox::Event& event) {
    const QString fate = QStringList{"lost", "lost", "late"}.value(m_random.bounded(10), "delivered");
    history.steps << QStringList{what, event.objectId, event.id, fate}.join(' ');
    history.troubled |= fate != "delivered";
    ++events;
    if (fate == "lost") {
        lost << event.id;
    } else if (fate == "late") {
        m_late << event;
    } else {
        m_site->deliver(event);
    }
}

} // namespace readerdesk::testing
