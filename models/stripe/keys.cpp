#include "models/stripe/keys.h"

#include "models/core/text.h"
#include "models/stripe/client.h"

#include <QRegularExpression>

namespace readerdesk::stripe {
namespace {

bool isOrganizationKey(const QString& key) {
    return key.startsWith(u"sk_org");
}

} // namespace

std::optional<bool> keyIsLive(const QString& key) {
    static const QRegularExpression test(R"(\A[a-z]+(?:_org)?_test_)");
    return key.isEmpty() ? std::nullopt : std::optional(!test.match(key).hasMatch());
}

QString withoutKeys(QString text) {
    static const QRegularExpression key(R"(\b[rsp]k[a-z]*_(?:live|test|org)_[\w*]+)");
    return text.replace(key, Tr::tr("[the key]"));
}

Accounts accountsOf(const StripeSettings& settings) {
    const QString& path = settings.account;
    if (isOrganizationKey(settings.key) || path.contains('/')) {
        return {path.section('/', 0, 0), path.section('/', 1)};
    }
    return {.connected = path};
}

QMap<QByteArray, QByteArray> credentialHeaders(const QString& key, const Accounts& accounts) {
    static const QRegularExpression oneWord(R"(\A[!-~]*\z)");
    if (key.isEmpty()) {
        throw noKey();
    }
    if (!oneWord.match(key + accounts.own + accounts.connected).hasMatch()) {
        throw Failure(FailureCode::BadStripeKey,
                      Tr::tr("The Stripe key or account holds a space or another stray character. Copy it again."));
    }
    if (key.startsWith(u"pk_") || key.startsWith(u"whsec_")) {
        throw Failure(FailureCode::BadStripeKey,
                      Tr::tr("The API key is not a secret or restricted key. Those start with sk_ or rk_."));
    }
    QMap<QByteArray, QByteArray> headers = {{"Authorization", "Bearer " + key.toLatin1()}};
    if (isOrganizationKey(key)) {
        if (accounts.own.isEmpty()) {
            throw Failure(FailureCode::BadStripeKey,
                          Tr::tr("This is an organization's key, so Stripe needs the site's account named in "
                                 "Stripe-Context. Enter its id, acct_…, as [stripe] account, or in the settings "
                                 "under Advanced."));
        }
        headers["Stripe-Context"] = distinct({accounts.own, accounts.connected}).join('/').toLatin1();
    } else if (!accounts.connected.isEmpty()) {
        headers["Stripe-Account"] = accounts.connected.toLatin1();
    }
    return headers;
}

} // namespace readerdesk::stripe
