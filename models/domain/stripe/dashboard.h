#pragma once

#include <QString>

namespace readerdesk {

/// Whose pages a link opens.
struct Dashboard {
    Dashboard(bool isLive = false, QString id = {}) : live(isLive), account(std::move(id)) {}

    bool live = false;
    QString account; ///< Without it, Stripe opens whichever account was last used
};

/// The Stripe dashboard's page for an id, or nothing for a kind of id that has none.
QString dashboardLink(const QString& stripeId, const Dashboard& dashboard);

} // namespace readerdesk
