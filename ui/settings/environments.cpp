#include "ui/settings/environments.h"

namespace readerdesk::ui {

Environments::Environments(Workspace& workspace, Keychain& keychain, const QString& configPath)
    : m_workspace(&workspace), m_keychain(&keychain), m_path(ConfigFile::locate(configPath)) {}

void Environments::open(const QString& name) {
    m_current = name;
    m_failure.reset();
    m_keychainRequest = std::make_unique<QObject>();
    m_job.startPlain([path = m_path](const std::stop_token&) { return ConfigFile::read(path); },
                     [this](const ConfigFile& file) {
                         m_names = file.environments();
                         try {
                             addSecrets(file, file.configuration(m_current));
                         } catch (const Failure& failure) {
                             fail(failure);
                         }
                     },
                     [this](const Failure& failure) { fail(failure); });
    m_workspace->setSession(nullptr);
    emit changed();
}

void Environments::holdSecrets(const QString& environment, const Secrets& secrets, const QString& why) {
    m_held.insert(environment, secrets);
    m_keychainProblem = why;
}

std::optional<Secrets> Environments::heldSecrets(const QString& environment) const {
    return m_held.value(environment).isEmpty() ? std::nullopt : std::optional(m_held.value(environment));
}

void Environments::addSecrets(const ConfigFile& file, const Configuration& configuration) {
    m_current = configuration.environment;
    emit changed();
    const QList<Secret> wanted = wantedFromKeychain(file, m_current);
    if (wanted.isEmpty() || heldSecrets(m_current)) {
        startSession(file, configuration, m_held.value(m_current));
        return;
    }
    m_keychain->read(file.keychainEntry(m_current), m_keychainRequest.get(),
                     [this, file, configuration, wanted](const Secrets& secrets, const QString& problem) {
                         m_keychainProblem =
                             problem.isEmpty() ? problem : problem + ' ' + insteadOfKeychain(file, m_current, wanted);
                         startSession(file, configuration, secrets);
                     });
}

void Environments::startSession(const ConfigFile& file, const Configuration& configuration, const Secrets& stored) {
    m_job.startPlain(
        [file, configuration, stored](const std::stop_token&) {
            return std::make_shared<workflows::Session>(withOwnSecrets(file, configuration, stored));
        },
        [this](std::shared_ptr<workflows::Session> session) {
            m_workspace->setSession(std::move(session));
            if (heldSecrets(m_current)) {
                m_workspace->setBanner("keychain",
                                       {Tone::Warning, m_keychainProblem, tr("Dismiss"),
                                        [workspace = m_workspace] { workspace->setBanner("keychain", {}); }});
            } else {
                m_workspace->setBanner("keychain",
                                       {Tone::Warning, m_keychainProblem, tr("Retry"), [this] { open(m_current); }});
            }
            m_keychainProblem.clear();
            emit changed();
        },
        [this](const Failure& failure) { fail(failure); });
}

void Environments::fail(const Failure& failure) {
    m_failure = failure;
    m_keychainProblem.clear();
    emit changed();
}

QString environmentTitle(const QString& name) {
    return name.isEmpty() ? Environments::tr("default") : name;
}

} // namespace readerdesk::ui
