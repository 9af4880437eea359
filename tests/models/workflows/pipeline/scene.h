#pragma once

#include "tests/support/publisher.h"

namespace readerdesk::testing {

/// A sandbox world, and the commands run on it.
class Scene {
public:
    struct Reply {
        int status = 0;
        QString text;
        QJsonObject json;

        QJsonValue operator[](const QString& name) const { return json[name]; }
        /// One field of each entry of a list, sorted.
        QStringList column(const QString& list, const QString& field) const;
    };

    explicit Scene(const QString& site = "billing") : world(site) {}

    Publisher world;
    QString login = sandbox::Cluster::onlooker;
    QString key = world.stripeKey();

    /// Installs our schema, and goes on as a login that holds `role`.
    void setUp(Role role = Role::Engineer) { login = world.login(role); }
    Configuration configuration();
    Reply run(const QStringList& arguments);
    /// With --json.
    Reply ask(const QStringList& arguments);
    /// With --json, --yes and a reason.
    Reply act(const QStringList& arguments);

    /// Paid invoices of one reader, from `newest` back, `step` apart.
    QList<sandbox::Event> payments(sandbox::Ago newest, int count, sandbox::Ago step,
                                   sandbox::Fate fate = sandbox::Fate::Normal);

private:
    std::optional<sandbox::Subscription> m_payer;
};

QStringList sortedIds(const QList<sandbox::Event>& events);

} // namespace readerdesk::testing
