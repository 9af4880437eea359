#pragma once

#include "models/settings/setting_keys.h"

namespace readerdesk {

/// The TOML configuration, read and checked whole. An empty environment name stands for the file's top level.
class ConfigFile {
public:
    /// `given`, or else READERDESK_CONFIG, or else the file in the user's config folder.
    static QString locate(const QString& given = {});
    /// A file that does not exist reads as empty. Throws badConfiguration().
    static ConfigFile read(const QString& path);

    const QString& path() const { return m_path; }
    /// Those that can be chosen. The top level is one if it names a database and `default_environment` is not set.
    QStringList environments() const;
    /// Without secrets. An empty `name` gives the default. Throws `not_configured` or `unknown_environment`.
    Configuration configuration(const QString& name) const;
    /// What an environment of this name has, or would have if it were added, with `changes` laid over it.
    Configuration draft(const QString& environment, const SettingValues& changes = {}) const;
    /// Whether the environment's own table has the setting.
    bool states(const QString& environment, const QString& setting) const;
    /// The names of the secrets that the keychain holds for it. No environment inherits another's.
    QStringList keychainSecrets(const QString& environment) const;
    QString keychainEntry(const QString& environment) const { return m_path + '#' + environment; }

    /// These change the file as it is on disk now, in place, and leave it to its owner alone. They throw Failure.
    void save(const QString& environment, const SettingValues& changes, const QStringList& keychainSecrets);
    void remove(const QString& environment);

private:
    struct Layer {
        SettingValues values;
        QStringList keychainSecrets;
    };

    static ConfigFile parse(const QString& path, const QString& text);
    void addLayer(const QString& environment, SettingValues values);
    QString chosen(const QString& name) const;
    QStringList ownFiles() const;
    void replaceWith(const QString& text);

    QString m_path;
    QString m_default;
    QMap<QString, Layer> m_layers;
};

} // namespace readerdesk
