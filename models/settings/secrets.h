#pragma once

#include "models/core/names.h"
#include "models/settings/configuration.h"

#include <QMap>

namespace readerdesk {

enum class Secret { StripeKey, ResendKey, DatabasePassword, AlertWebhook };
using Secrets = QMap<Secret, QString>;

struct SecretName {
    const char* code = nullptr; ///< Of its systemd credential, and in the keychain
    const char* variable = nullptr;
};

constexpr SecretName nameOf(Secret secret) {
    using enum Secret;
    switch (secret) {
    case StripeKey: return {"stripe-api-key", "STRIPE_API_KEY"};
    case ResendKey: return {"stripe-resend-key", "STRIPE_RESEND_KEY"};
    case DatabasePassword: return {"database-password", "PGPASSWORD"};
    case AlertWebhook: return {"alert-webhook", "READERDESK_ALERT_WEBHOOK"};
    }
    return {};
}

QString variableOf(Secret secret);

/// Without what copying and pasting adds. A password loses only a final line break.
QString cleanedSecret(Secret secret, QString pasted);

struct PastedAddress {
    QString url;
    QString password;
};

/// Takes the password out of a database address, in either of libpq's forms, and what pasting adds off it.
PastedAddress splitDatabaseAddress(const QString& pasted);

/// Where systemd's credentials would be, whether or not they exist.
QStringList credentialFiles();

/// Adds the environment's `own` secrets. For the rest, except those `withheld`, it takes what all environments share:
/// a variable, or else a credential. Throws `bad_configuration` for an unreadable one, or an unsafe alert address.
Configuration withSecrets(Configuration configuration, const Secrets& own = {}, const QList<Secret>& withheld = {});

} // namespace readerdesk
