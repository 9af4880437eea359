#include "models/workflows/session/context.h"

#include "models/store/ledger/schema.h"
#include "models/store/source/common_reads.h"

namespace readerdesk::workflows {
namespace {

store::ProfileChoice profileChoiceOf(const Configuration& settings) {
    const QString& path = settings.profilePath;
    return {path.isEmpty() ? std::nullopt : std::optional(store::readProfileFile(path)), path, settings.integration,
            settings.sourceNames};
}

} // namespace

Session::Session(Configuration settings)
    : configuration(std::move(settings)), profile(profileChoiceOf(configuration)), database(configuration.database),
      stripe(configuration.stripe) {}

Session::Session(Configuration settings, const QString& profileText, const QString& name)
    : configuration(std::move(settings)),
      profile({profileText, name, configuration.integration, configuration.sourceNames}),
      database(configuration.database), stripe(configuration.stripe) {}

const Vocabulary& Session::knownVocabulary() const {
    static const Vocabulary unknown;
    const store::SourceProfile* resolved = profile.ifResolved();
    return resolved ? resolved->vocabulary : unknown;
}

Installation Session::lastInstallation() const {
    const std::scoped_lock lock(m_mutex);
    return m_lastInstallation;
}

void Session::rememberInstallation(const Installation& installation) {
    const std::scoped_lock lock(m_mutex);
    m_lastInstallation = installation;
}

Context::Context(Session& session, const std::stop_token& stop, ProgressHandler onProgress)
    : m_session(&session), m_store(session.database, session.profile, stop), m_stripe(session.stripe, stop),
      m_onProgress(std::move(onProgress)) {}

const Installation& Context::installation() {
    if (!m_installation) {
        m_installation = store::readInstallation(m_store, configuration().access);
        m_installationReadAt = std::chrono::steady_clock::now();
        m_session->rememberInstallation(*m_installation);
    }
    return *m_installation;
}

Rules Context::rules() {
    const AccessRule access = installation().rule;
    if (!m_catalogue) {
        m_catalogue = store::readCatalogue(m_store);
        m_catalogue->otherProducts = configuration().stripe.otherProducts;
    }
    Writes writes = installation().writes;
    // A site that names its plans only in its code must not be given a price for a name.
    const bool planIsUnknown = m_catalogue->anyPrice && !vocabulary().stores.contains(Field::Plan);
    writes.insert &= !planIsUnknown || !m_store.profile().repair.value("insert").contains("{{plan_id}}");
    writes.plan = m_store.profile().repair.value("update").contains("{{plan_id}}");
    return {access, *m_catalogue, vocabulary(), now(), writes};
}

Instant Context::now() {
    const Instant then = installation().now;
    return then + std::chrono::floor<Duration>(std::chrono::steady_clock::now() - m_installationReadAt);
}

QString Context::endpointId() {
    const QString pinned = installation().pinnedEndpoint;
    return pinned.isEmpty() ? configuration().stripe.webhookEndpoint : pinned;
}

bool Context::isLive() {
    if (const std::optional<bool> live = m_session->stripe.isLive()) {
        return *live;
    }
    return installation().pinnedLivemode.value_or(installation().storedModes.contains(true));
}

Dashboard Context::dashboard() {
    return {isLive(), m_session->stripe.account().value_or(QString())};
}

void Context::report(const Progress& progress) const {
    if (m_onProgress) {
        m_onProgress(progress);
    }
}

void Context::throwIfCancelled() const {
    if (stop().stop_requested()) {
        throw cancelled();
    }
}

} // namespace readerdesk::workflows
