#pragma once

#include "models/domain/repair/comparison.h"
#include "models/domain/stripe/dashboard.h"
#include "models/settings/configuration.h"
#include "models/store/store.h"
#include "models/stripe/api.h"
#include "models/wording/session/installation_text.h"

#include <mutex>

// Workflows are blocking functions that take a Context and throw Failure. The window runs them on worker threads.
namespace readerdesk::workflows {

/// One environment's connections, shared by all tasks on all threads. Making one contacts nothing.
struct Session {
    /// Throws Failure if the source profile cannot be read.
    explicit Session(Configuration settings);
    /// With a profile's text in place of the configured file, to try it unsaved. `name` is for messages.
    Session(Configuration settings, const QString& profileText, const QString& name);

    /// Empty until a task has needed the profile. It never waits, so it is for the window's thread.
    const Vocabulary& knownVocabulary() const;
    /// What the latest task found. It is good only for guessing what the next will read.
    Installation lastInstallation() const;
    void rememberInstallation(const Installation& installation);

    const Configuration configuration;
    store::SiteProfile profile;
    store::Database database;
    stripe::Client stripe;

private:
    mutable std::mutex m_mutex;
    Installation m_lastInstallation;
};

struct Progress {
    QString text;
    qint64 done = 0;
    qint64 total = 0; ///< 0 when unknown
};

using ProgressHandler = std::function<void(const Progress&)>;

/// One task: a command, or one thing that a page asked for. Make a new one for each.
class Context {
public:
    explicit Context(Session& session, const std::stop_token& stop = {}, ProgressHandler onProgress = {});

    Session& session() const { return *m_session; }
    const Configuration& configuration() const { return m_session->configuration; }
    const Vocabulary& vocabulary() const { return m_store.profile().vocabulary; } ///< May read the database
    const store::Store& store() const { return m_store; }
    const stripe::Api& stripe() const { return m_stripe; }
    const std::stop_token& stop() const { return m_store.stop(); }

    /// These read the database on first use, and are for the task's own thread only.
    const Installation& installation();
    Rules rules();
    Instant now(); ///< The database's clock, running on
    /// The pinned endpoint's id, or else the configured one, which may be empty.
    QString endpointId();
    /// By the key, or without one by what the database says.
    bool isLive();
    /// It names the account where that is configured, or once stripe().account() has been called in this session.
    Dashboard dashboard();

    const std::optional<Installation>& installationIfRead() const { return m_installation; }
    void forgetInstallation() { m_installation.reset(); } ///< After setup has changed it

    void report(const Progress& progress) const;
    void throwIfCancelled() const;

private:
    Session* m_session;
    store::Store m_store;
    stripe::Api m_stripe;
    ProgressHandler m_onProgress;
    std::optional<Installation> m_installation;
    std::chrono::steady_clock::time_point m_installationReadAt;
    std::optional<Catalogue> m_catalogue;
};

} // namespace readerdesk::workflows
