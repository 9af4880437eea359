#pragma once

#include "models/settings/secrets.h"
#include "models/settings/setting_keys.h"
#include "ui/widgets/notice.h"

#include <QTabWidget>

class QFormLayout;
class QLineEdit;

namespace readerdesk::ui {

class RuleEditor;

/// The fields of one environment. Each control's object name is its setting's or its secret's.
class SettingsForm : public QTabWidget {
    Q_OBJECT

public:
    /// The access rule is laid over the site's own, so it is offered only where that is known.
    SettingsForm(const Configuration& shown, const std::optional<AccessRule>& sitesRule, QWidget* parent = nullptr);

    /// Those that differ from what was first shown.
    SettingValues changes() const;
    Secrets secrets() const;
    /// The secrets' fields are disabled until this is called.
    void setSecrets(const Secrets& secrets);
    /// Says that setup's rule overrides this one, or with nothing takes that away.
    void showStoredRule(const std::optional<AccessRule>& rule);
    /// Moves a password out of a pasted address and into its own field, so that it stays out of the file.
    void tidyAddress();

signals:
    void edited();

private:
    QFormLayout* addFormTab(const QString& title);
    QLineEdit* addField(QFormLayout* form, const QString& name, const QString& label, const QString& hint);
    void addText(QFormLayout* form, const QString& setting, const QString& label, const QString& value,
                 const QString& hint);
    void addSecret(QFormLayout* form, Secret secret, const QString& label, const QString& hint);
    void addAccessRule(const AccessRule& rule);
    SettingValues values() const;

    QMap<QString, QLineEdit*> m_texts;
    QMap<Secret, QLineEdit*> m_secrets;
    RuleEditor* m_rule = nullptr;
    Notice* m_storedRule = nullptr;
    SettingValues m_first;
    QString m_passwordInFile; ///< Left out of the address that is shown
};

} // namespace readerdesk::ui
