#pragma once

#include "models/settings/configuration.h"

#include <QMap>

namespace readerdesk {

enum class Secret { StripeKey, ResendKey, DatabasePassword, AlertWebhook };
using Secrets = QMap<Secret, QString>;

QString secretName(Secret secret); ///< Of its systemd credential, and in the keychain: "stripe-api-key"
QString variableOf(Secret secret); ///< "STRIPE_API_KEY"
std::optional<Secret> secretNamed(const QString& name);

/// Without what copying and pasting adds. A password loses only a final line break.
QString cleanedSecret(Secret secret, QString pasted);

struct PastedAddress {
    QString url;
    QString password;
};

/// Takes the password out of a database address, in either of libpq's forms, and what pasting adds off it.
PastedAddress splitDatabaseAddress(const QString& pasted);

/// From the environment variables, or else from the files in $CREDENTIALS_DIRECTORY. These win over the keychain's.
/// Throws `bad_configuration` if a credential cannot be read.
Secrets givenSecrets();

/// Adds `stored`, and over them givenSecrets(). Throws `bad_configuration` for an unsafe alert address.
Configuration withSecrets(Configuration configuration, Secrets stored = {});

} // namespace readerdesk
