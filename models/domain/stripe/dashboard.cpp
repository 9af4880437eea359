#include "models/domain/stripe/dashboard.h"

#include <QHash>
#include <QUrl>

namespace readerdesk {

QString dashboardLink(const QString& stripeId, const Dashboard& dashboard) {
    static const QHash<QString, QString> pages = {{"evt", "events"},  {"cus", "customers"}, {"sub", "subscriptions"},
                                                  {"in", "invoices"}, {"ch", "payments"},   {"py", "payments"},
                                                  {"pi", "payments"}};
    const QString page =
        stripeId.startsWith(u"sub_sched_") ? "subscription_schedules" : pages.value(stripeId.section('_', 0, 0));
    if (page.isEmpty()) {
        return {};
    }
    const QString account = dashboard.account.isEmpty() ? QString() : '/' + dashboard.account;
    return QString("https://dashboard.stripe.com%1%2/%3/%4")
        .arg(account, QString(dashboard.live ? "" : "/test"), page, QString(QUrl::toPercentEncoding(stripeId)));
}

} // namespace readerdesk
