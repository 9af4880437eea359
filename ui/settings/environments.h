#pragma once

#include "models/settings/keychain.h"
#include "ui/widgets/workspace.h"

namespace readerdesk::ui {

/// Turns the configuration file and the keychain into the Workspace's session, without ever waiting for either.
class Environments : public QObject {
    Q_OBJECT

public:
    /// `configPath` is the value of --config, which may be empty.
    Environments(Workspace& workspace, Keychain& keychain, const QString& configPath);

    /// Reads the file again, and opens this environment, or with no name the default one.
    void open(const QString& name = {});

    const QString& path() const { return m_path; }
    Keychain& keychain() const { return *m_keychain; }
    /// Those that can be opened. The empty name is the file's top level.
    const QStringList& names() const { return m_names; }
    const QString& current() const { return m_current; }
    /// Why there is no session. Nothing while one is being opened.
    const std::optional<Failure>& failure() const { return m_failure; }

    /// Secrets that no keychain would take. They last until the program ends. The next open() shows `why`.
    void holdSecrets(const QString& environment, const Secrets& secrets, const QString& why);
    std::optional<Secrets> heldSecrets(const QString& environment) const;

signals:
    void changed();

private:
    void addSecrets(const ConfigFile& file, const Configuration& configuration);
    void startSession(const ConfigFile& file, const Configuration& configuration, const Secrets& stored);
    void fail(const Failure& failure);

    Workspace* m_workspace;
    Keychain* m_keychain;
    QString m_path;
    QStringList m_names;
    QString m_current;
    std::optional<Failure> m_failure;
    QMap<QString, Secrets> m_held;
    QString m_keychainProblem;
    std::unique_ptr<QObject> m_keychainRequest; ///< Replacing it drops the answer
    Job m_job;
};

/// An environment's name as it is shown.
QString environmentTitle(const QString& name);

} // namespace readerdesk::ui
