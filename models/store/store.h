#pragma once

#include "models/store/postgres/database.h"
#include "models/store/postgres/sql.h"
#include "models/store/profile/site_profile.h"

#include <QHash>

namespace readerdesk::store {

/// The database as one task sees it. The queries are in resources/sql, where {{readers}} and the other
/// relations stand for the source profile's; PostgreSQL inlines them.
class Store {
public:
    Store(Database& database, const SourceProfile& profile, std::stop_token stop)
        : m_database(&database), m_profile(&profile), m_stop(std::move(stop)) {}
    /// Contacts nothing until the profile is needed.
    Store(Database& database, SiteProfile& profile, std::stop_token stop)
        : m_database(&database), m_site(&profile), m_stop(std::move(stop)) {}

    /// The text of resources/sql/`name`.sql, filled in.
    QString statement(const QString& name, const Parameters& parameters = {}) const;
    /// The same for SQL from the profile.
    QString filled(const QString& sql, const Parameters& parameters = {}) const;

    Rows read(const QString& name, const Parameters& parameters = {}) const;
    QList<Rows> readTogether(const QStringList& statements) const;
    /// Runs in one round trip what is likely to be asked next. Until the next call, each answer stands in for one read
    /// of the same text. For the task's own thread, while no other uses this store.
    void readAhead(const QStringList& statements) const;

    /// Calls readerdesk.`function`(`argument`), which returns jsonb. All our writes go this way.
    QJsonObject call(const QString& function, const QJsonObject& argument) const;

    Database& database() const { return *m_database; }
    const SourceProfile& profile() const { return m_site ? m_site->resolve(*m_database, m_stop) : *m_profile; }
    const std::stop_token& stop() const { return m_stop; }

private:
    Database* m_database;
    const SourceProfile* m_profile = nullptr;
    SiteProfile* m_site = nullptr;
    std::stop_token m_stop;
    mutable QHash<QString, Rows> m_ahead;
};

} // namespace readerdesk::store
