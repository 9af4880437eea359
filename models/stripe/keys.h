#pragma once

#include "models/domain/stripe/stripe_settings.h"

#include <QMap>
#include <optional>

// What a key's form says, and which account a request names.
namespace readerdesk::stripe {

/// Nothing without a key. One that does not say `test` counts as live.
std::optional<bool> keyIsLive(const QString& key);

QString withoutKeys(QString text);

struct Accounts {
    QString own;       ///< Has the webhook endpoint. Only an organization's key needs it named
    QString connected; ///< Has the customers, where the site uses Connect

    QString ofCustomers() const { return connected.isEmpty() ? own : connected; }
};

/// `[stripe] account` is a path from the key's owner, as Stripe-Context is.
Accounts accountsOf(const StripeSettings& settings);

/// Those that say who asks, and for which account. Throws Failure `no_stripe_key` or `bad_stripe_key`.
QMap<QByteArray, QByteArray> credentialHeaders(const QString& key, const Accounts& accounts);

} // namespace readerdesk::stripe
