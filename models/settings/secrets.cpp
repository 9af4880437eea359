#include "models/settings/secrets.h"

#include "models/core/text.h"
#include "models/settings/setting_keys.h"

#include <QDir>
#include <QRegularExpression>
#include <QUrl>
#include <array>

namespace readerdesk {
namespace {

struct SecretPlace {
    Secret secret;
    const char* name;
    const char* variable;
};

constexpr std::array<SecretPlace, 4> secretPlaces{{
    {Secret::StripeKey, "stripe-api-key", "STRIPE_API_KEY"},
    {Secret::ResendKey, "stripe-resend-key", "STRIPE_RESEND_KEY"},
    {Secret::DatabasePassword, "database-password", "PGPASSWORD"},
    {Secret::AlertWebhook, "alert-webhook", "READERDESK_ALERT_WEBHOOK"},
}};

QString readCredential(const QString& name) {
    constexpr qint64 longest = 4096;
    const QString folder = qEnvironmentVariable("CREDENTIALS_DIRECTORY");
    QFile file(QDir(folder).filePath(name));
    if (folder.isEmpty() || !file.exists()) {
        return {};
    }
    if (!file.open(QIODevice::ReadOnly)) {
        throw badConfiguration(
            Tr::tr("The credential %1 cannot be read: %2.").arg(file.fileName(), file.errorString()));
    }
    return QString::fromUtf8(file.read(longest));
}

} // namespace

QString secretName(Secret secret) {
    return secretPlaces.at(static_cast<size_t>(secret)).name;
}

QString variableOf(Secret secret) {
    return secretPlaces.at(static_cast<size_t>(secret)).variable;
}

std::optional<Secret> secretNamed(const QString& name) {
    const auto found = std::ranges::find_if(secretPlaces, [&](const SecretPlace& place) { return name == place.name; });
    return found == secretPlaces.end() ? std::nullopt : std::optional(found->secret);
}

QString cleanedSecret(Secret secret, QString pasted) {
    static const QRegularExpression lineEnd("[\r\n]+\\z");
    static const QRegularExpression unseen("[\\s\\p{Z}\\p{Cf}]");
    static const QRegularExpression wrapping(R"(^(?:export)?(?:[A-Z_]+=|Bearer)?["'`“‘<]*|["'`”’>;]+$)");
    return secret == Secret::DatabasePassword ? pasted.remove(lineEnd) : pasted.remove(unseen).remove(wrapping);
}

PastedAddress splitDatabaseAddress(const QString& pasted) {
    static const QRegularExpression address(R"(postgres(?:ql)?://[^\s"]*[^\s"'`;])");
    static const QRegularExpression inLogin("^[^:]+://[^:/@]*(?<whole>:(?<value>[^/]*))@");
    static const QRegularExpression inQuery("[?&](?<whole>password=(?<value>[^&]*)&?)");
    static const QRegularExpression inWords(R"((?<!\S)password\s*=\s*(?|'((?:\\.|[^'])*)'|(\S+))\s*)");
    static const QRegularExpression escape(R"(\\(.))");
    static const QRegularExpression looseEnd("[?&]$");

    PastedAddress split{address.match(pasted).captured()};
    if (split.url.isEmpty()) {
        return {QString(pasted).remove(inWords).trimmed(), inWords.match(pasted).captured(1).replace(escape, "\\1")};
    }
    for (const QRegularExpression& place : {inLogin, inQuery}) {
        if (const auto match = place.match(split.url); match.hasMatch()) {
            split.password = QUrl::fromPercentEncoding(match.captured("value").toUtf8());
            split.url.remove(match.capturedStart("whole"), match.capturedLength("whole")).remove(looseEnd);
        }
    }
    return split;
}

Secrets givenSecrets() {
    Secrets given;
    for (const SecretPlace& place : secretPlaces) {
        QString value = cleanedSecret(place.secret, qEnvironmentVariable(place.variable));
        if (value.isEmpty()) {
            value = cleanedSecret(place.secret, readCredential(place.name));
        }
        if (!value.isEmpty()) {
            given.insert(place.secret, value);
        }
    }
    return given;
}

Configuration withSecrets(Configuration configuration, Secrets stored) {
    stored.insert(givenSecrets());
    configuration.stripe.key = stored.value(Secret::StripeKey);
    configuration.stripe.resendKey = stored.value(Secret::ResendKey);
    configuration.database.password = stored.value(Secret::DatabasePassword);
    if (stored.contains(Secret::AlertWebhook)) {
        try {
            applySettings(configuration, {{"reconcile.alert_webhook", stored.value(Secret::AlertWebhook)}});
        } catch (const Failure& failure) {
            throw badConfiguration(
                Tr::tr("%1, or the credential %2: %3")
                    .arg(variableOf(Secret::AlertWebhook), secretName(Secret::AlertWebhook), failure.message));
        }
    }
    return configuration;
}

} // namespace readerdesk
