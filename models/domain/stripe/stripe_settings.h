#pragma once

#include "models/core/time.h"

#include <QStringList>

namespace readerdesk {

struct StripeSettings {
    QString apiBase = "https://api.stripe.com";
    QString webhookEndpoint;
    QString account;           ///< As configured: see stripe::accountsOf
    QStringList otherProducts; ///< What the account sells for someone other than this site
    QString key;
    QString resendKey; ///< Empty: resend with `key`
    std::chrono::milliseconds timeout = 8s;
    int requestsPerSecond = 20;
};

} // namespace readerdesk
