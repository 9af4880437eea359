#pragma once

#include "models/settings/config_file.h"
#include "models/settings/secrets.h"

#include <QObject>
#include <functional>

namespace readerdesk {

/// The system's store of secrets, with one entry an environment. For the main thread only. Each call answers later,
/// through the event loop, unless `owner` has gone by then. `problem` is a sentence, or empty if all went well.
class Keychain {
public:
    using ReadHandler = std::function<void(const Secrets& secrets, const QString& problem)>;
    using WriteHandler = std::function<void(const QString& problem)>;

    virtual ~Keychain() = default;

    virtual void read(const QString& entry, QObject* owner, ReadHandler done);
    /// No secrets removes the entry.
    virtual void write(const QString& entry, const Secrets& secrets, QObject* owner, WriteHandler done);
};

/// The secrets that the keychain holds for this environment. With none, it is never asked.
QList<Secret> wantedFromKeychain(const ConfigFile& file, const QString& environment);

/// withSecrets(), given what the keychain answered. Where the file has several environments, nothing that they share
/// stands in for a secret that this one has of its own, even while the keychain is locked. Throws Failure.
Configuration withOwnSecrets(const ConfigFile& file, const Configuration& configuration, const Secrets& stored);

/// What to do without a keychain: "You can set STRIPE_API_KEY in the environment instead."
QString insteadOfKeychain(const ConfigFile& file, const QString& environment, const QList<Secret>& secrets);

struct LoadedConfiguration {
    Configuration configuration;
    QString warning; ///< Why it lacks the keychain's secrets
};

/// For a command, from --config and --env. It waits at most `patience` for the keychain. Throws Failure.
LoadedConfiguration loadConfiguration(const QString& path, const QString& environment, Keychain& keychain,
                                      std::chrono::milliseconds patience = 2s);

} // namespace readerdesk
