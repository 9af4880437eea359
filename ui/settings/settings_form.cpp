#include "ui/settings/settings_form.h"

#include "models/wording/session/installation_text.h"
#include "ui/settings/rule_editor.h"
#include "ui/widgets/theme.h"

#include <QFormLayout>
#include <QLineEdit>
#include <QTabBar>

namespace readerdesk::ui {

SettingsForm::SettingsForm(const Configuration& shown, const std::optional<AccessRule>& sitesRule, QWidget* parent)
    : QTabWidget(parent) {
    named(this, "settingsForm", tr("Settings"));
    setDocumentMode(true);
    tabBar()->setAccessibleName(tr("Kinds of settings"));

    QFormLayout* connection = addFormTab(tr("Connection"));
    connection->addRow(heading(tr("The site's database"), 1));
    const PastedAddress inFile = splitDatabaseAddress(shown.database.url);
    m_passwordInFile = inFile.password;
    addText(connection, "database.url", tr("&Address"), m_passwordInFile.isEmpty() ? shown.database.url : inFile.url,
            tr("postgresql://LOGIN@HOST/DATABASE?sslmode=verify-full"));
    addSecret(connection, Secret::DatabasePassword, tr("&Password"),
              m_passwordInFile.isEmpty() ? tr("Empty if none is needed, or it is in ~/.pgpass")
                                         : tr("Empty keeps the one in the configuration file"));
    connection->addRow(heading(tr("Stripe"), 1));
    addSecret(connection, Secret::StripeKey, tr("API &key"), tr("rk_…: a restricted key that can only read is enough"));
    addText(connection, "stripe.webhook_endpoint", tr("&Webhook endpoint"), shown.stripe.webhookEndpoint,
            tr("we_…, if the account has more than one"));
    connection->addRow(muted(paragraph(tr("Passwords and keys go to this computer's keychain, never to a file."))));

    if (sitesRule) {
        addAccessRule(shown.access.over(*sitesRule));
    }

    QFormLayout* replies = addFormTab(tr("Replies"));
    replies->addRow(paragraph(tr("A reply sends the reader to these pages of your site.")));
    addText(replies, "replies.sign_in_url", tr("Sign &in"), shown.replies.signInUrl, "https://…");
    addText(replies, "replies.subscribe_url", tr("S&ubscribe"), shown.replies.subscribeUrl, "https://…");
    addText(replies, "replies.update_card_url", tr("Update a &card"), shown.replies.updateCardUrl, "https://…");
    addText(replies, "replies.folder", tr("Templates' &folder"), shown.replies.folder,
            tr("One file a language, such as de.toml"));
    addText(replies, "replies.language", tr("&Language"), shown.replies.language, "en");

    QFormLayout* advanced = addFormTab(tr("Advanced"));
    addSecret(advanced, Secret::ResendKey, tr("&Resend key"), tr("Empty resends with the API key"));
    addText(advanced, "stripe.account", tr("Stripe a&ccount"), shown.stripe.account,
            tr("acct_…, only with Connect or an organization's key"));
    addText(advanced, "stripe.api_base", tr("Stripe's a&ddress"), shown.stripe.apiBase, StripeSettings().apiBase);
    addText(advanced, "source.profile", tr("Source pr&ofile"), shown.profilePath,
            tr("A file, only for tables that Readerdesk does not recognise"));

    m_first = values();
    connect(m_texts["database.url"], &QLineEdit::editingFinished, this, &SettingsForm::tidyAddress);
}

QFormLayout* SettingsForm::addFormTab(const QString& title) {
    auto* tab = new QWidget;
    auto* form = new QFormLayout;
    auto* column = new QVBoxLayout(tab);
    column->setContentsMargins(0, pageMargin, 0, partSpacing);
    column->addLayout(form);
    column->addStretch(1);
    form->setSpacing(partSpacing);
    form->setFieldGrowthPolicy(QFormLayout::ExpandingFieldsGrow);
    addTab(tab, title);
    return form;
}

QLineEdit* SettingsForm::addField(QFormLayout* form, const QString& name, const QString& label, const QString& hint) {
    auto* field = named(new QLineEdit, name, QString(label).remove('&'));
    field->setPlaceholderText(hint);
    form->addRow(label, field);
    connect(field, &QLineEdit::textEdited, this, &SettingsForm::edited);
    return field;
}

void SettingsForm::addText(QFormLayout* form, const QString& setting, const QString& label, const QString& value,
                           const QString& hint) {
    QLineEdit* field = addField(form, setting, label, hint);
    field->setText(value);
    field->setCursorPosition(0);
    m_texts.insert(setting, field);
}

void SettingsForm::addSecret(QFormLayout* form, Secret secret, const QString& label, const QString& hint) {
    QLineEdit* field = addField(form, codeOf(secret), label, hint);
    field->setEchoMode(QLineEdit::Password);
    field->setEnabled(false);
    m_secrets.insert(secret, field);
    if (qEnvironmentVariableIsSet(variableOf(secret).toLatin1())) {
        QWidget* note = muted(paragraph(tr("%1 is set, and is used while this is empty.").arg(variableOf(secret))));
        QSizePolicy policy = note->sizePolicy();
        policy.setHorizontalPolicy(QSizePolicy::Expanding);
        note->setSizePolicy(policy);
        form->addRow(QString(), note);
    }
}

void SettingsForm::addAccessRule(const AccessRule& rule) {
    QFormLayout* form = addFormTab(tr("Access rule"));
    m_storedRule = new Notice;
    m_storedRule->setObjectName("storedRule");
    form->addRow(m_storedRule);
    form->addRow(paragraph(tr("Match the rule that your site applies. A subscription gives access while it is:")));
    m_rule = new RuleEditor(rule);
    form->addRow(m_rule);
}

SettingValues SettingsForm::values() const {
    SettingValues values = m_rule != nullptr ? m_rule->values() : SettingValues();
    for (const auto& [setting, field] : m_texts.asKeyValueRange()) {
        values.insert(setting, field->text().trimmed());
    }
    if (values["stripe.api_base"].toString().isEmpty()) {
        values["stripe.api_base"] = StripeSettings().apiBase;
    }
    return values;
}

SettingValues SettingsForm::changes() const {
    SettingValues changed = values();
    changed.removeIf([this](const SettingValues::iterator& entry) { return m_first.value(entry.key()) == *entry; });
    if (!m_passwordInFile.isEmpty() && m_secrets[Secret::DatabasePassword]->isModified() &&
        secrets().contains(Secret::DatabasePassword)) {
        changed["database.url"] = values()["database.url"]; // Or the file's password would outrank the new one
    }
    return changed;
}

Secrets SettingsForm::secrets() const {
    Secrets secrets;
    for (const auto& [secret, field] : m_secrets.asKeyValueRange()) {
        if (const QString value = cleanedSecret(secret, field->text()); !value.isEmpty()) {
            secrets.insert(secret, value);
        }
    }
    return secrets;
}

void SettingsForm::setSecrets(const Secrets& secrets) {
    for (const auto& [secret, field] : m_secrets.asKeyValueRange()) {
        if (field->text().isEmpty()) {
            field->setText(secrets.value(secret));
        }
        field->setEnabled(true);
    }
}

void SettingsForm::showStoredRule(const std::optional<AccessRule>& rule) {
    if (m_storedRule == nullptr) {
        return;
    }
    m_storedRule->set(Tone::Neutral,
                      rule ? tr("Setup has stored a rule in this database, and it overrides the one below for "
                                "everyone: %1. “readerdesk setup --replace-settings” changes it.")
                                 .arg(accessRuleText(*rule))
                           : QString());
}

void SettingsForm::tidyAddress() {
    QLineEdit* field = m_texts["database.url"];
    QLineEdit* password = m_secrets[Secret::DatabasePassword];
    if (field->text().trimmed() == m_first["database.url"]) {
        return;
    }
    const PastedAddress pasted = splitDatabaseAddress(field->text());
    if (pasted.url != field->text()) {
        field->setText(pasted.url);
    }
    if (!pasted.password.isEmpty()) {
        password->setText(pasted.password);
    } else if (password->text().isEmpty()) {
        password->setText(m_passwordInFile);
    }
}

} // namespace readerdesk::ui
