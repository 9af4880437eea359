#include "models/settings/secrets.h"

#include "models/core/text.h"
#include "models/settings/setting_keys.h"

#include <QDir>
#include <QRegularExpression>
#include <QUrl>
#include <algorithm>

namespace readerdesk {
namespace {

/// Empty where no credentials are given.
QString credentialFile(Secret secret) {
    const QString folder = qEnvironmentVariable("CREDENTIALS_DIRECTORY");
    return folder.isEmpty() ? folder : QDir(folder).filePath(codeOf(secret));
}

QString readCredential(Secret secret) {
    constexpr qint64 longest = 4096;
    QFile file(credentialFile(secret));
    if (!file.exists()) {
        return {};
    }
    if (!file.open(QIODevice::ReadOnly)) {
        throw badConfiguration(
            Tr::tr("The credential %1 cannot be read: %2.").arg(file.fileName(), file.errorString()));
    }
    return QString::fromUtf8(file.read(longest));
}

QString sharedSecret(Secret secret, const DatabaseSettings& database) {
    const QString variable = cleanedSecret(secret, qEnvironmentVariable(nameOf(secret).variable));
    if (variable.isEmpty()) {
        return cleanedSecret(secret, readCredential(secret));
    }
    // A service may have a password of its own. libpq turns to PGPASSWORD only if it has none.
    const bool hasService = database.url.contains(u"service=") || qEnvironmentVariableIsSet("PGSERVICE");
    return secret == Secret::DatabasePassword && hasService ? QString() : variable;
}

} // namespace

QString variableOf(Secret secret) {
    return nameOf(secret).variable;
}

QString cleanedSecret(Secret secret, QString pasted) {
    static const QRegularExpression lineEnd("[\r\n]+\\z");
    static const QRegularExpression unseen("[\\s\\p{Z}\\p{Cf}]");
    static const QRegularExpression wrapping(R"(^(?:export)?(?:[A-Z_]+=|Bearer)?["'`“‘<]*|["'`”’>;]+$)");
    return secret == Secret::DatabasePassword ? pasted.remove(lineEnd) : pasted.remove(unseen).remove(wrapping);
}

PastedAddress splitDatabaseAddress(const QString& pasted) {
    // A space or a quote ends the address, except in a password. What follows a host's colon is a port, and no
    // password.
    static const QRegularExpression address(
        R"((?:postgis|postgres(?:ql)?(?:\+\w+)?)://(?:[^\s:/@\[]*:(?!\d+(?:[/?,]|["'`]?\s))[^@\n]*@)?[^\s"]*[^\s"'`;])");
    // People paste passwords with / and @ unescaped, so the login runs to the last @ before the query.
    static const QRegularExpression inLogin(R"(^[^:]+://[^:/@\[]*(?<whole>:(?<value>(?:(?!\?\w+=).)*))@)");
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

QStringList credentialFiles() {
    QStringList files;
    std::ranges::transform(valuesOf<Secret>(), std::back_inserter(files), credentialFile);
    return distinct(files);
}

Configuration withSecrets(Configuration configuration, const Secrets& own, const QList<Secret>& withheld) {
    const auto valueOf = [&](Secret secret) {
        return own.contains(secret) || withheld.contains(secret) ? own.value(secret)
                                                                 : sharedSecret(secret, configuration.database);
    };
    configuration.stripe.key = valueOf(Secret::StripeKey);
    configuration.stripe.resendKey = valueOf(Secret::ResendKey);
    configuration.database.password = valueOf(Secret::DatabasePassword);
    if (const QString address = valueOf(Secret::AlertWebhook); !address.isEmpty()) {
        try {
            applySettings(configuration, {{"reconcile.alert_webhook", address}});
        } catch (const Failure& failure) {
            throw badConfiguration(
                Tr::tr("%1, or the credential %2: %3")
                    .arg(variableOf(Secret::AlertWebhook), codeOf(Secret::AlertWebhook), failure.message));
        }
    }
    return configuration;
}

} // namespace readerdesk
