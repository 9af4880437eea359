#include "tests/models/workflows/repair/life.h"

#include "tests/models/workflows/repair/site_tables.h"

namespace readerdesk::testing {

Life::Life(Publisher& world, QRandomGenerator& random, workflows::Context& engineer)
    : m_world(&world), m_random(&random), m_engineer(&engineer), m_reader(world.reader()),
      m_customers{m_reader.stripeId} {}

void Life::step(sandbox::Ago ago) {
    const int roll = m_random->bounded(20);
    if (m_running.isEmpty() || roll < 2) {
        subscribe(ago);
    } else if (roll < 5) {
        // They move with no gap.
        const sandbox::Subscription old = oneOf(m_running);
        subscribe(ago);
        cancel(old, ago);
    } else if (roll < 10) {
        cancel(oneOf(m_running), ago);
    } else if (roll < 12) {
        editByHand();
    } else if (roll < 14 && !m_lost.isEmpty()) {
        const sandbox::Event late = m_lost.takeAt(m_random->bounded(m_lost.size()));
        m_world->deliver(late, ago);
        m_steps << "late " + late.id;
    } else {
        change(oneOf(m_running), ago);
    }
}

bool Life::isEntitled() const {
    const SiteTables& site = tablesOf(m_world->site().name);
    return std::ranges::any_of(m_running, [&](const sandbox::Subscription& each) {
        return site.paying.contains(m_world->stripe().object(each.id).value("status").toString()) &&
               (!site.endsWithPeriod || m_world->periodEnd(each) > m_world->now());
    });
}

QStringList Life::lostEventIds() const {
    QStringList ids;
    std::ranges::transform(m_lost, std::back_inserter(ids), &sandbox::Event::id);
    return ids;
}

void Life::subscribe(sandbox::Ago ago) {
    QJsonObject fields;
    // Only billing lets a subscription's metadata name its reader.
    const QString named = m_world->site().isBilling() ? "metadata" : "own";
    const QString under = m_steps.isEmpty() ? "own" : oneOf<QString>({"own", "own", "linked", "address", named});
    if (under != u"own") {
        fields["customer"] = newCustomer(under == u"address" ? m_reader.email : "work." + m_reader.email);
    }
    if (under == u"metadata") {
        fields["metadata"] = QJsonObject{{"cafaye_customer_id", m_reader.id}};
    } else if (under == u"linked") {
        m_engineer->store().call("record_link", {{"reader_id", m_reader.id},
                                                 {"customer_id", m_customers.last()},
                                                 {"linked", true},
                                                 {"reason", "the same person"}});
    }
    const QString price = oneOf<QString>({"price_digital", "price_digital", "price_digital", "price_premium"});
    m_running << m_world->subscribe(m_reader, ago, {.prices = {price}, .fate = nextFate(), .fields = fields});
    note(QString("subscribe %1 %2").arg(under, price), m_running.last().created);
}

QString Life::newCustomer(const QString& email) {
    m_customers << m_world->stripeCustomer(email);
    return m_customers.last();
}

void Life::change(const sandbox::Subscription& subscription, sandbox::Ago ago) {
    const int roll = m_random->bounded(4);
    if (roll == 0) {
        const QString status = oneOf<QString>({"active", "past_due", "unpaid", "paused"});
        note(status, m_world->change(subscription, ago, {{"status", status}}, nextFate()));
    } else if (roll == 1) {
        const QString price = oneOf<QString>({"price_digital", "price_premium", "price_premium", "price_unheard_of"});
        note(price, m_world->changePrices(subscription, ago, {price}, nextFate()));
    } else {
        const QJsonObject period{{"current_period_start", m_world->unixTime(ago)},
                                 {"current_period_end", m_world->unixTime(ago - month)}};
        note("renew", m_world->change(subscription, ago, period, nextFate()));
    }
}

void Life::cancel(const sandbox::Subscription& subscription, sandbox::Ago ago) {
    note("cancel", m_world->cancel(subscription, ago, nextFate()));
    m_running.removeIf([&](const sandbox::Subscription& each) { return each.id == subscription.id; });
}

void Life::editByHand() {
    const SiteTables& site = tablesOf(m_world->site().name);
    const QString edit = oneOf(site.edits);
    m_world->db().run(QString("update %1 set %2 where %3").arg(site.table, edit, site.ofReader), {m_reader.id});
    m_steps << "by hand " + edit;
}

Fate Life::nextFate() {
    m_fate = QList{Fate::Lost, Fate::Lost, Fate::Lost, Fate::Crash, Fate::Raise, Fate::Swallow}.value(
        m_random->bounded(m_steps.isEmpty() ? 30 : 10), Fate::Normal);
    return m_fate;
}

void Life::note(const QString& what, const sandbox::Event& event) {
    m_steps << QStringList{event.created.toString(Qt::ISODate), what, event.objectId, event.id,
                           m_fate == Fate::Normal ? "delivered" : "mishandled"}
                   .join(' ');
    if (m_fate == Fate::Lost || m_fate == Fate::Crash) {
        m_lost << event;
    }
}

} // namespace readerdesk::testing
