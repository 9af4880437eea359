#pragma once

#include "tests/interop/real_site.h"

#include <QRandomGenerator>

namespace readerdesk::testing {

struct History {
    sandbox::Reader reader;
    QList<sandbox::Subscription> subscriptions;
    bool troubled = false; ///< An event was lost, came late, or shared its second
    QStringList steps;
};

/// Random histories of the last six days, whose events reach a real site, come late or are lost.
class Histories {
public:
    Histories(sandbox::World& world, RealSite& site, quint32 seed, int readers);

    /// Whether a subscription of theirs is active or trialing at Stripe.
    bool pays(const History& history) const;

    QList<History> all;
    QStringList lost; ///< Ids
    int events = 0;

private:
    void live(History& history);
    void subscribe(History& history, sandbox::Ago ago);
    void change(History& history, sandbox::Ago ago);
    void send(History& history, const QString& what, const sandbox::Event& event);

    sandbox::World* m_world;
    RealSite* m_site;
    QRandomGenerator m_random;
    QList<sandbox::Event> m_late;
};

} // namespace readerdesk::testing
