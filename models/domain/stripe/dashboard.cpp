#include "models/domain/stripe/dashboard.h"

#include <QHash>
#include <QUrl>

namespace readerdesk {

QString dashboardLink(const QString& stripeId, bool live) {
    static const QHash<QString, QString> pages = {{"evt", "events"},  {"cus", "customers"}, {"sub", "subscriptions"},
                                                  {"in", "invoices"}, {"ch", "payments"},   {"py", "payments"},
                                                  {"pi", "payments"}};
    const QString page =
        stripeId.startsWith(u"sub_sched_") ? "subscription_schedules" : pages.value(stripeId.section('_', 0, 0));
    if (page.isEmpty()) {
        return {};
    }
    return QString("https://dashboard.stripe.com%1/%2/%3")
        .arg(QString(live ? "" : "/test"), page, QString(QUrl::toPercentEncoding(stripeId)));
}

} // namespace readerdesk
