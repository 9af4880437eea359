#include "models/wording/session/account_text.h"

#include "models/core/text.h"

namespace readerdesk {

QString elsewhereText(const Elsewhere& elsewhere) {
    if (elsewhere.testMode) {
        return Tr::tr("What the site has of this reader from Stripe's test mode does not exist in live mode, and no "
                      "money was paid for it.");
    }
    if (elsewhere.account.isEmpty()) {
        return {};
    }
    return Tr::tr("This reader's events came from the connected account %1, which was not asked.")
               .arg(elsewhere.account) +
           ' ' + connectedAccountStep(elsewhere.account);
}

QString connectedAccountStep(const QString& account) {
    return Tr::tr("If the site's subscriptions are there, enter %1 as [stripe] account, or in the settings under "
                  "Advanced.")
        .arg(account);
}

QString replacedEndpointText(const Endpoint& endpoint) {
    return Tr::tr("Stripe has the endpoint %1 as disabled, and %2 as enabled at the same address.")
        .arg(endpoint.id, endpoint.replacedBy);
}

QString moveToEndpointStep(const Endpoint& endpoint) {
    return Tr::tr("Name %1 in [stripe] webhook_endpoint. If the database is set up, its owner then runs “readerdesk "
                  "setup --replace-settings”.")
        .arg(endpoint.replacedBy);
}

} // namespace readerdesk
