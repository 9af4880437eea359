#include "ui/settings/settings_dialog.h"

#include "models/workflows/session/test_connection.h"
#include "ui/widgets/theme.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>

namespace readerdesk::ui {
namespace {

std::optional<AccessRule> ruleStoredIn(const std::optional<Installation>& installation) {
    return installation && installation->ruleIsStored ? std::optional(installation->rule) : std::nullopt;
}

std::optional<AccessRule> ruleInForce(const Workspace& workspace) {
    return workspace.installation() ? std::optional(workspace.installation()->rule) : std::nullopt;
}

} // namespace

SettingsDialog::SettingsDialog(Workspace& workspace, Environments& environments, ConfigFile file,
                               std::optional<QString> environment, QWidget* parent)
    : QDialog(parent), m_environments(&environments), m_file(std::move(file)), m_environment(std::move(environment)),
      m_name(named(new QLineEdit, "environmentName", tr("Name of the environment"))),
      m_form(new SettingsForm(m_file.draft(m_environment.value_or(QString())),
                              m_environment ? ruleInForce(workspace) : std::nullopt)) {
    const bool firstRun = m_file.environments().isEmpty();
    const QString title = m_environment ? tr("Settings") : firstRun ? tr("Connect Readerdesk") : tr("New environment");
    named(this, "settingsDialog", title)->setWindowTitle(title);
    m_name->setPlaceholderText(tr("Such as staging or production"));
    m_name->setText(m_environment ? environmentTitle(*m_environment) : firstRun ? "production" : QString());
    m_name->setEnabled(!m_environment);
    m_name->setMaxLength(40);
    m_save->setText(m_environment ? tr("&Save") : tr("&Save and go on"));
    layOut();
    loadSecrets();
    m_form->showStoredRule(m_environment ? ruleStoredIn(workspace.installation()) : std::nullopt);
    (m_name->text().isEmpty() ? m_name : m_form->findChild<QLineEdit*>("database.url"))->setFocus();
    connect(m_form, &SettingsForm::edited, this, &SettingsDialog::clearNotices);
}

bool SettingsDialog::event(QEvent* event) {
    // A window does not grow by itself for text that wraps, and would squeeze the fields instead.
    if (event->type() == QEvent::LayoutRequest && isVisible()) {
        resize(width(), std::max(height(), heightForWidth(width())));
    }
    return QDialog::event(event);
}

void SettingsDialog::layOut() {
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* testButton = button("test", tr("&Test connection"));
    buttons->addButton(testButton, QDialogButtonBox::ResetRole);
    buttons->addButton(m_save, QDialogButtonBox::AcceptRole);
    if (!m_environment.value_or(QString()).isEmpty()) {
        QPushButton* removeButton = button("remove", tr("Re&move…"));
        buttons->addButton(removeButton, QDialogButtonBox::ResetRole);
        connect(removeButton, &QPushButton::clicked, this, &SettingsDialog::confirmRemoval);
    }
    connect(testButton, &QPushButton::clicked, this, [this] { attempt([this] { test(); }); });
    connect(buttons, &QDialogButtonBox::accepted, this, [this] { attempt([this] { save(); }); });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_problem, &Notice::clicked, this, [this] { attempt([this] { remove(); }); });

    m_problem->setObjectName("problem");
    m_database->setObjectName("databaseResult");
    m_stripe->setObjectName("stripeResult");
    auto* nameRow = new QFormLayout;
    nameRow->addRow(tr("E&nvironment"), m_name);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(pageMargin, pageMargin, pageMargin, pageMargin);
    layout->setSpacing(partSpacing);
    layout->addLayout(nameRow);
    layout->addWidget(m_form, 1);
    for (Notice* notice : {m_problem, m_database, m_stripe}) {
        layout->addWidget(notice);
    }
    layout->addWidget(buttons);
    primary(m_save)->setDefault(true);
    setMinimumWidth(fontMetrics().averageCharWidth() * 112);
}

void SettingsDialog::loadSecrets() {
    const auto held = m_environment ? m_environments->heldSecrets(*m_environment) : std::nullopt;
    if (held || !m_environment || m_file.keychainSecrets(*m_environment).isEmpty()) {
        m_form->setSecrets(held.value_or(Secrets()));
        return;
    }
    m_save->setEnabled(false);
    m_environments->keychain().read(m_file.keychainEntry(*m_environment), this,
                                    [this](const Secrets& secrets, const QString& problem) {
                                        m_stored = secrets;
                                        m_form->setSecrets(secrets);
                                        m_problem->set(Tone::Warning, problem);
                                        m_save->setEnabled(true);
                                    });
}

QString SettingsDialog::name() const {
    return m_environment.value_or(m_name->text().trimmed());
}

Configuration SettingsDialog::draft() {
    m_form->tidyAddress();
    Configuration configuration = m_file.draft(m_environment.value_or(QString()), m_form->changes());
    if (configuration.database.url.isEmpty()) {
        throw badConfiguration(tr("Enter the address of the site's database."));
    }
    return configuration;
}

void SettingsDialog::attempt(const std::function<void()>& step) {
    clearNotices();
    try {
        step();
    } catch (const Failure& failure) {
        m_problem->set(Tone::Problem, failure.message);
    }
}

void SettingsDialog::clearNotices() {
    m_test.drop();
    for (Notice* notice : {m_problem, m_database, m_stripe}) {
        notice->clear();
    }
}

void SettingsDialog::test() {
    const Configuration drafted = draft();
    // Once the keychain has answered, an empty field means that the environment has no secret of its own.
    const bool mayLackOwn = m_environment && m_stored.isEmpty();
    const auto session = std::make_shared<workflows::Session>(
        mayLackOwn ? withOwnSecrets(m_file, drafted, m_form->secrets()) : withSecrets(drafted, m_form->secrets()));
    m_database->set(Tone::Neutral, tr("Database: connecting…"));
    m_test.start(
        session, workflows::testDatabase,
        [this, session](const workflows::DatabaseTest& found) {
            m_database->set(Tone::Good, tr("Database: %1").arg(found.text));
            m_form->showStoredRule(ruleStoredIn(found.installation));
            testStripe(session, found.installation);
        },
        [this, session](const Failure& failure) {
            if (failure.code == FailureCode::NoProfile) {
                m_database->set(Tone::Good, tr("Database: connected. Which of its tables to read is settled next."));
            } else {
                m_database->set(Tone::Problem, failure.message);
            }
            testStripe(session, std::nullopt);
        });
}

void SettingsDialog::testStripe(const std::shared_ptr<workflows::Session>& session,
                                const std::optional<Installation>& found) {
    m_stripe->set(Tone::Neutral, tr("Stripe: connecting…"));
    m_test.start(
        session, [found](workflows::Context& context) { return workflows::testStripe(context, found); },
        [this](const workflows::StripeTest& result) { m_stripe->set(result.tone, tr("Stripe: %1").arg(result.text)); },
        [this](const Failure& failure) { m_stripe->set(Tone::Problem, failure.message); });
}

void SettingsDialog::save() {
    static const QRegularExpression plainName("^\\w[\\w-]*$", QRegularExpression::UseUnicodePropertiesOption);
    if (!m_environment && !name().contains(plainName)) {
        throw badConfiguration(tr("Give the environment a name of letters, digits and hyphens, such as staging."));
    }
    if (!m_environment && m_file.environments().contains(name())) {
        throw badConfiguration(tr("There is already an environment “%1”. Choose another name.").arg(name()));
    }
    draft();
    const Secrets secrets = m_form->secrets();
    if (secrets == m_stored) {
        m_environments->holdSecrets(name(), {}, {});
        saveFile(name(), m_form->changes(), m_file.keychainSecrets(name()));
        return;
    }
    m_save->setEnabled(false);
    m_environments->keychain().write(
        m_file.keychainEntry(name()), secrets, this,
        [this, secrets, environment = name(), changes = m_form->changes()](const QString& problem) {
            m_save->setEnabled(true);
            attempt([&] {
                problem.isEmpty() ? saveWithStored(environment, changes, secrets)
                                  : saveWithoutKeychain(environment, changes, secrets, problem);
            });
        });
}

void SettingsDialog::saveWithStored(const QString& environment, const SettingValues& changes, const Secrets& secrets) {
    QStringList names;
    std::ranges::transform(secrets.keys(), std::back_inserter(names), codeOf<Secret>);
    try {
        m_environments->holdSecrets(environment, {}, {});
        saveFile(environment, changes, names);
    } catch (const Failure&) {
        // Or the new address's password would go to the old address, which the file still names.
        m_environments->keychain().write(m_file.keychainEntry(environment), m_stored, m_environments,
                                         [](const QString&) {});
        throw;
    }
}

void SettingsDialog::saveWithoutKeychain(const QString& environment, const SettingValues& changes,
                                         const Secrets& secrets, const QString& problem) {
    if (!m_stored.isEmpty()) {
        throw Failure(FailureCode::CannotWrite,
                      tr("%1 It still holds the old secrets, so nothing was saved.").arg(problem));
    }
    m_environments->holdSecrets(environment, secrets,
                                tr("%1 What you entered lasts until Readerdesk closes. %2")
                                    .arg(problem, insteadOfKeychain(m_file, environment, secrets.keys())));
    saveFile(environment, changes, m_file.keychainSecrets(environment));
}

void SettingsDialog::saveFile(const QString& environment, const SettingValues& changes,
                              const QStringList& keychainSecrets) {
    // The file may be one that only an administrator can write.
    if (!m_environment || !changes.isEmpty() || keychainSecrets != m_file.keychainSecrets(environment)) {
        m_file.save(environment, changes, keychainSecrets);
    }
    accept();
    m_environments->open(environment);
}

void SettingsDialog::confirmRemoval() {
    clearNotices();
    m_problem->set(Tone::Warning,
                   tr("Remove “%1” and its secrets from this computer? The database is not touched.").arg(name()),
                   tr("Remove"));
}

void SettingsDialog::remove() {
    const auto removeFromFile = [this] {
        m_file.remove(name());
        m_environments->holdSecrets(name(), {}, {});
        accept();
        m_environments->open();
    };
    if (m_file.keychainSecrets(name()).isEmpty()) {
        removeFromFile();
        return;
    }
    m_environments->keychain().write(
        m_file.keychainEntry(name()), {}, this, [this, removeFromFile](const QString& problem) {
            // A keychain that could not even be read must not keep the environment for ever.
            if (problem.isEmpty() || m_stored.isEmpty()) {
                m_stored.clear();
                attempt(removeFromFile);
            } else {
                m_problem->set(Tone::Problem,
                               tr("%1 It still holds the secrets, so nothing was removed.").arg(problem));
            }
        });
}

} // namespace readerdesk::ui
