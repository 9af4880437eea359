#pragma once

#include <QString>

namespace readerdesk {

/// The Stripe dashboard's page for an id, or nothing for a kind of id that has none.
QString dashboardLink(const QString& stripeId, bool live);

} // namespace readerdesk
