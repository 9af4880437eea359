#include "models/settings/config_file.h"

#include "models/core/files.h"
#include "models/core/spelling.h"
#include "models/core/text.h"
#include "models/settings/secrets.h"
#include "models/settings/toml_document.h"
#include "models/settings/toml_values.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

namespace readerdesk {
namespace {

Failure troubleIn(const QString& place, const QString& message) {
    return badConfiguration(QDir::toNativeSeparators(place) + ": " + message);
}

QString readConfigText(const QString& path) {
    return QFile::exists(path) ? readTomlText(path, FailureCode::BadConfiguration) : QString();
}

/// A backup that 0.1.0 made would go on holding a removed password. It may also be the only copy of someone's comments.
void takePasswordsOutOfOldBackup(const QString& path) {
    static const QRegularExpression password(R"(://[^:/@\s]*\K:\S*(?=@)|\bpassword\s*=\s*\K('[^'\n]*'|[^\s"'&]+))");
    QFile backup(path + ".bak");
    if (QString text = backup.open(QIODevice::ReadOnly) ? backup.readAll() : ""; text.contains(password)) {
        writeFile(backup.fileName(), text.remove(password).toUtf8());
    }
}

QString noSuchEnvironment(const QString& name, const QStringList& known) {
    if (known.isEmpty()) {
        return Tr::tr("There is no environment “%1”: the file has no [environments.NAME] table.").arg(name);
    }
    const QString meant = closestSpelling(name, known);
    return meant.isEmpty() ? Tr::tr("There is no environment “%1”. There are: %2.").arg(name, known.join(", "))
                           : Tr::tr("There is no environment “%1”. Did you mean “%2”?").arg(name, meant);
}

} // namespace

QString ConfigFile::locate(const QString& given) {
    QString path = given.isEmpty() ? qEnvironmentVariable("READERDESK_CONFIG") : given;
    if (path.isEmpty()) {
        path = QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/readerdesk/config.toml";
    }
    return resolvedPath(path, QDir::currentPath());
}

ConfigFile ConfigFile::read(const QString& path) {
    return parse(path, readConfigText(path));
}

ConfigFile ConfigFile::parse(const QString& path, const QString& text) {
    ConfigFile file;
    file.m_path = path;
    toml::table root = parseToml(text, path, FailureCode::BadConfiguration);
    if (const auto* environments = root["environments"].as_table()) {
        for (const auto& [key, node] : *environments) {
            if (key.empty() || !node.is_table()) {
                throw troubleIn(path, Tr::tr("Each environment is a table with a name, such as "
                                             "[environments.staging.database]."));
            }
            file.addLayer(QString::fromStdString(std::string(key.str())), flattened(*node.as_table()));
        }
        root.erase("environments");
    }
    SettingValues top = flattened(root);
    file.m_default = top.take("default_environment").toString();
    if (!file.m_default.isEmpty() && !file.m_layers.contains(file.m_default)) {
        throw troubleIn(path + ", default_environment", noSuchEnvironment(file.m_default, file.m_layers.keys()));
    }
    file.addLayer({}, top);
    return file;
}

void ConfigFile::addLayer(const QString& environment, SettingValues values) {
    const QStringList secrets = values.take("keychain").toStringList();
    try {
        for (const QString& name : values.keys()) {
            if (name.endsWith(u"default_environment")) {
                throw badConfiguration(Tr::tr("default_environment belongs at the top, above the first [heading]."));
            }
        }
        Configuration trial;
        applySettings(trial, values);
    } catch (const Failure& failure) {
        throw troubleIn(environment.isEmpty() ? m_path : Tr::tr("%1, environment %2").arg(m_path, environment),
                        failure.message);
    }
    m_layers.insert(environment, {values, secrets});
}

QStringList ConfigFile::environments() const {
    QStringList names = m_layers.keys();
    if (!m_default.isEmpty() || draft({}).database.url.isEmpty()) {
        names.removeAll(QString());
    }
    return names;
}

QString ConfigFile::chosen(const QString& name) const {
    QStringList known = environments();
    if (!name.isEmpty() && !known.contains(name)) {
        known.removeAll(QString());
        throw Failure(FailureCode::UnknownEnvironment, troubleIn(m_path, noSuchEnvironment(name, known)).message);
    }
    if (!name.isEmpty() || !m_default.isEmpty()) {
        return name.isEmpty() ? m_default : name;
    }
    if (known.size() > 1 && !known.contains(QString())) {
        throw Failure(FailureCode::UnknownEnvironment,
                      Tr::tr("Choose an environment (%1) with --env, or set default_environment in %2.")
                          .arg(known.join(", "), QDir::toNativeSeparators(m_path)));
    }
    return known.value(0);
}

Configuration ConfigFile::configuration(const QString& name) const {
    const QString shownPath = QDir::toNativeSeparators(m_path);
    if (environments().isEmpty() && !QFile::exists(m_path)) {
        throw Failure(FailureCode::NotConfigured,
                      Tr::tr("There is no configuration file at %1. Open Readerdesk's window to make "
                             "one, or name yours with --config.")
                          .arg(shownPath));
    }
    Configuration found = draft(chosen(name));
    if (found.database.url.isEmpty()) {
        const QString table =
            found.environment.isEmpty() ? "database" : "environments." + found.environment + ".database";
        throw Failure(FailureCode::NotConfigured,
                      Tr::tr("%1 names no database. Add url = \"postgresql://LOGIN@HOST/DATABASE\" "
                             "under [%2].")
                          .arg(shownPath, table));
    }
    return found;
}

Configuration ConfigFile::draft(const QString& environment, const SettingValues& changes) const {
    Configuration configuration{.environment = environment, .ownFiles = ownFiles()};
    for (const SettingValues& values : {m_layers.value({}).values, m_layers.value(environment).values, changes}) {
        applySettings(configuration, values);
    }
    if (configuration.replies.folder.isEmpty()) {
        configuration.replies.folder = "replies";
    }
    for (QString* path :
         {&configuration.profilePath, &configuration.reconcile.metricsFile, &configuration.replies.folder}) {
        if (!path->isEmpty()) {
            *path = resolvedPath(*path, QFileInfo(m_path).absolutePath());
        }
    }
    return configuration;
}

QStringList ConfigFile::ownFiles() const {
    QStringList files = credentialFiles() << m_path;
    for (const Layer& layer : m_layers) {
        for (const char* setting : {"source.profile", "reconcile.metrics_file"}) {
            if (const QString path = layer.values.value(setting).toString().trimmed(); !path.isEmpty()) {
                files.append(resolvedPath(path, QFileInfo(m_path).absolutePath()));
            }
        }
    }
    return files;
}

bool ConfigFile::states(const QString& environment, const QString& setting) const {
    return m_layers.value(environment).values.contains(setting);
}

QStringList ConfigFile::keychainSecrets(const QString& environment) const {
    return m_layers.value(environment).keychainSecrets;
}

void ConfigFile::save(const QString& environment, const SettingValues& changes, const QStringList& keychainSecrets) {
    const QString before = readConfigText(m_path);
    const ConfigFile present = parse(m_path, before);
    present.draft(environment, changes);

    TomlDocument document(before, m_path);
    const QStringList layer = environment.isEmpty() ? QStringList() : QStringList{"environments", environment};
    // What opened without --env before a second environment was added goes on doing so.
    const QStringList known = present.environments();
    if (!known.contains(environment) && known.size() <= 1 && !known.value(0, environment).isEmpty()) {
        document.set({"default_environment"}, known.value(0, environment));
    }
    // The list also makes an environment exist that has no setting of its own.
    const bool isBare = !present.m_layers.contains(environment) && changes.isEmpty();
    if (isBare || keychainSecrets != present.keychainSecrets(environment)) {
        document.set(layer + QStringList{"keychain"}, keychainSecrets);
    }
    for (const auto& [name, value] : changes.asKeyValueRange()) {
        document.set(layer + name.split('.'), value);
    }
    replaceWith(document.text());
}

void ConfigFile::remove(const QString& environment) {
    const QString before = readConfigText(m_path);
    TomlDocument document(before, m_path);
    document.remove({"environments", environment});
    if (parse(m_path, before).m_default == environment) {
        document.remove({"default_environment"});
    }
    replaceWith(document.text());
}

void ConfigFile::replaceWith(const QString& text) {
    ConfigFile next = parse(m_path, text);
    makePrivateFolder(QFileInfo(m_path).absolutePath());
    FileWriter file(m_path);
    file.write(text.toUtf8());
    takePasswordsOutOfOldBackup(m_path);
    file.commit();
    *this = std::move(next);
}

} // namespace readerdesk
