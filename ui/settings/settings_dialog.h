#pragma once

#include "ui/settings/environments.h"
#include "ui/settings/settings_form.h"

#include <QDialog>

namespace readerdesk::ui {

/// Edits one environment, tests it, and on Save opens it.
class SettingsDialog : public QDialog {
    Q_OBJECT

public:
    /// With no `environment` it adds one.
    SettingsDialog(Workspace& workspace, Environments& environments, ConfigFile file,
                   std::optional<QString> environment, QWidget* parent);

protected:
    bool event(QEvent* event) override;

private:
    void layOut();
    void loadSecrets();
    QString name() const;
    /// What the form holds now, without secrets. Throws Failure.
    Configuration draft();
    /// Shows a Failure that `step` throws.
    void attempt(const std::function<void()>& step);
    void clearNotices();
    void test();
    void testStripe(const std::shared_ptr<workflows::Session>& session, const std::optional<Installation>& found);
    void save();
    void saveWithStored(const QString& environment, const SettingValues& changes, const Secrets& secrets);
    void saveWithoutKeychain(const QString& environment, const SettingValues& changes, const Secrets& secrets,
                             const QString& problem);
    void saveFile(const QString& environment, const SettingValues& changes, const QStringList& keychainSecrets);
    void confirmRemoval();
    void remove();

    Environments* m_environments;
    ConfigFile m_file;
    std::optional<QString> m_environment;
    Secrets m_stored;
    QLineEdit* m_name;
    SettingsForm* m_form;
    Notice* m_problem = new Notice;
    Notice* m_database = new Notice;
    Notice* m_stripe = new Notice;
    QPushButton* m_save = button("save", {});
    Job m_test;
};

} // namespace readerdesk::ui
