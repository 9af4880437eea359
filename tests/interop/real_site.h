#pragma once

#include "app/sandbox/world.h"

#include <QProcess>

namespace readerdesk::testing {

/// An integration's real code under Node, with a database of its own, as the endpoint of a world's Stripe. The world's
/// stand-in gets the same deliveries, so that the two can be compared.
class RealSite {
public:
    explicit RealSite(sandbox::World& world);
    ~RealSite();

    sandbox::Reader signUp();
    /// Returns the metadata of the subscription that may follow. Empty where a Checkout leaves no trace.
    QJsonObject beginCheckout(const sandbox::Reader& reader);
    /// Signed, over HTTP. Throws unless it is answered 200.
    void deliver(const sandbox::Event& event);

    bool grants(const sandbox::Reader& reader);
    /// Empty if it has no row.
    QString status(const sandbox::Subscription& subscription);

    QString databaseUrl(const QString& login) const;
    /// Runs `readerdesk ARGUMENTS --json` on the real tables, with no other settings than the two addresses and
    /// `profile`.
    QJsonObject readerdesk(const QString& login, const QStringList& arguments);

    /// The text of a profile file, if there is to be one.
    QByteArray profile;

private:
    QJsonValue order(const QString& path, const QJsonObject& given);

    sandbox::World* m_world;
    QString m_database;
    QProcess m_node;
    QString m_url;
};

} // namespace readerdesk::testing
