#include "models/settings/keychain.h"

#include "models/core/text.h"

#include <QEventLoop>
#include <QJsonDocument>
#include <QTimer>
#include <qt6keychain/keychain.h>

namespace readerdesk {
namespace {

constexpr auto keychainService = "Readerdesk";

QString keychainProblem(const QKeychain::Job& job) {
    switch (job.error()) {
    case QKeychain::NoError: return {};
    case QKeychain::EntryNotFound: return Tr::tr("The keychain has no secrets for this environment, or is locked.");
    case QKeychain::AccessDenied:
    case QKeychain::AccessDeniedByUser: return Tr::tr("The keychain refused access.");
    default:
        // Where no keyring runs, QtKeychain's own words are "Unknown error".
        return Tr::tr("No keychain answers here: it needs a running keyring, such as GNOME Keyring or KWallet.");
    }
}

/// A job deletes itself. It has no parent, since the system calls it back even after the owner has gone.
template <typename KeychainJob, typename Done>
void startKeychainJob(KeychainJob* job, const QString& entry, QObject* owner, Done done) {
    job->setKey(entry);
    QObject::connect(job, &QKeychain::Job::finished, owner, [job, done = std::move(done)] { done(*job); });
    job->start();
}

} // namespace

void Keychain::read(const QString& entry, QObject* owner, ReadHandler done) {
    startKeychainJob(new QKeychain::ReadPasswordJob(keychainService), entry, owner,
                     [done = std::move(done)](const QKeychain::ReadPasswordJob& job) {
                         const QJsonObject json = QJsonDocument::fromJson(job.textData().toUtf8()).object();
                         Secrets secrets;
                         for (const QString& name : json.keys()) {
                             if (const auto secret = fromCode<Secret>(name)) {
                                 secrets.insert(*secret, json[name].toString());
                             }
                         }
                         done(secrets, keychainProblem(job));
                     });
}

void Keychain::write(const QString& entry, const Secrets& secrets, QObject* owner, WriteHandler done) {
    const auto finish = [done = std::move(done)](const QKeychain::Job& job) { done(keychainProblem(job)); };
    if (secrets.isEmpty()) {
        startKeychainJob(new QKeychain::DeletePasswordJob(keychainService), entry, owner, finish);
        return;
    }
    QJsonObject json;
    for (const auto& [secret, value] : secrets.asKeyValueRange()) {
        json.insert(codeOf(secret), value);
    }
    auto* job = new QKeychain::WritePasswordJob(keychainService);
    job->setTextData(QJsonDocument(json).toJson(QJsonDocument::Compact));
    startKeychainJob(job, entry, owner, finish);
}

QList<Secret> wantedFromKeychain(const ConfigFile& file, const QString& environment) {
    QList<Secret> wanted;
    for (const QString& name : file.keychainSecrets(environment)) {
        if (const auto secret = fromCode<Secret>(name)) {
            wanted.append(*secret);
        }
    }
    return wanted;
}

Configuration withOwnSecrets(const ConfigFile& file, const Configuration& configuration, const Secrets& stored) {
    const QString& environment = configuration.environment;
    // With a single environment, a variable can be meant for no other.
    QList<Secret> withheld = file.environments().size() > 1 ? wantedFromKeychain(file, environment) : QList<Secret>();
    if (!environment.isEmpty() && file.states(environment, "reconcile.alert_webhook")) {
        withheld.append(Secret::AlertWebhook);
    }
    return withSecrets(configuration, stored, withheld);
}

QString insteadOfKeychain(const ConfigFile& file, const QString& environment, const QList<Secret>& secrets) {
    if (file.environments().size() > 1 && !wantedFromKeychain(file, environment).isEmpty()) {
        return Tr::tr("The variables that all environments share do not stand in for this one's own secrets.");
    }
    QStringList variables;
    for (const Secret secret : secrets) {
        variables.append(variableOf(secret));
    }
    return Tr::tr("You can set %1 in the environment instead.").arg(variables.join(", "));
}

LoadedConfiguration loadConfiguration(const QString& path, const QString& environment, Keychain& keychain,
                                      std::chrono::milliseconds patience) {
    const ConfigFile file = ConfigFile::read(ConfigFile::locate(path));
    const Configuration configuration = file.configuration(environment);
    const QList<Secret> wanted = wantedFromKeychain(file, configuration.environment);
    if (wanted.isEmpty()) {
        return {withOwnSecrets(file, configuration, {})};
    }
    Secrets stored;
    QString problem = Tr::tr("The keychain did not answer in time; it may be locked.");
    QEventLoop loop;
    keychain.read(file.keychainEntry(configuration.environment), &loop,
                  [&](const Secrets& secrets, const QString& trouble) {
                      stored = secrets;
                      problem = trouble;
                      loop.quit();
                  });
    QTimer::singleShot(patience, &loop, &QEventLoop::quit);
    loop.exec();
    return {withOwnSecrets(file, configuration, stored),
            problem.isEmpty() ? problem : problem + ' ' + insteadOfKeychain(file, configuration.environment, wanted)};
}

} // namespace readerdesk
