#pragma once

#include "app/sandbox/postgres/database.h"
#include "app/sandbox/site/site.h"

#include <QDateTime>
#include <QJsonObject>
#include <functional>
#include <mutex>
#include <optional>

namespace readerdesk::sandbox {

/// What becomes of a delivery. What each leaves behind, and what Stripe is answered, is the site's habit.
enum class Fate {
    Normal,  ///< Handled or ignored by the site's rules.
    Lost,    ///< Never arrives.
    Crash,   ///< The worker dies: billing leaves the row unprocessed.
    Raise,   ///< The handler fails: billing parks the row.
    Swallow, ///< Taken for handled, with no effect.
};

/// An object by its id, as Stripe's API gives it now.
using StripeRead = std::function<QJsonObject(const QString&)>;

/// Runs a site's handler on verified events. Any thread may call it.
class Receiver {
public:
    Receiver(const Site& site, const QString& databaseUrl, StripeRead read)
        : m_site(site), m_database(databaseUrl), m_read(std::move(read)), m_failure(site.failure) {}

    const Site& site() const { return m_site; }

    /// Returns the HTTP status that Stripe gets.
    int receive(const QJsonObject& event, const QDateTime& arrival, Fate fate = Fate::Normal);
    /// A delivery whose signature the site does not accept. Some keep a row of it.
    void refuse(const QByteArray& body, const QDateTime& arrival);
    /// Only writes a row of billing's log, for odd payloads and errors. An empty `error` means handled, and none
    /// unprocessed.
    void store(const QJsonObject& event, const QDateTime& arrival, const std::optional<QString>& error);
    /// The error of Fate::Raise. A deadlock at first.
    void setFailure(const QString& classAndMessage);

private:
    const Site& m_site;
    Database m_database;
    StripeRead m_read;
    std::mutex m_mutex;
    QString m_failure;
};

} // namespace readerdesk::sandbox
