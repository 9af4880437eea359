#pragma once

#include "tests/support/publisher.h"

#include <QRandomGenerator>

namespace readerdesk::testing {

/// One reader's random history at Stripe and at the site. It knows none of the product's rules.
class Life {
public:
    /// `engineer` records links.
    Life(Publisher& world, QRandomGenerator& random, workflows::Context& engineer);

    /// One more thing happens, this long ago: at Stripe, in delivery, or by a person's hand.
    void step(sandbox::Ago ago);

    const sandbox::Reader& reader() const { return m_reader; }
    const QStringList& customers() const { return m_customers; }
    /// Whether any subscription of theirs gives access by Stripe's records, whichever customer it is under.
    bool isEntitled() const;
    QStringList lostEventIds() const;
    const QStringList& steps() const { return m_steps; }

private:
    void subscribe(sandbox::Ago ago);
    QString newCustomer(const QString& email);
    void change(const sandbox::Subscription& subscription, sandbox::Ago ago);
    void cancel(const sandbox::Subscription& subscription, sandbox::Ago ago);
    void editByHand();
    Fate nextFate();
    void note(const QString& what, const sandbox::Event& event);

    template <typename T>
    T oneOf(const QList<T>& choices) {
        return choices[m_random->bounded(choices.size())];
    }

    Publisher* m_world;
    QRandomGenerator* m_random;
    workflows::Context* m_engineer;
    sandbox::Reader m_reader;
    QStringList m_customers;
    QList<sandbox::Subscription> m_running;
    QList<sandbox::Event> m_lost;
    Fate m_fate = Fate::Normal;
    QStringList m_steps;
};

} // namespace readerdesk::testing
