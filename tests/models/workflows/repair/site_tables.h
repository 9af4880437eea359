#pragma once

#include <QMap>
#include <QStringList>
#include <stdexcept>

namespace readerdesk::testing {

/// What the random histories must know of a stand-in site, apart from the product's profile of it.
struct SiteTables {
    QString table;                   ///< Of its subscriptions
    QString stripeId;                ///< That table's column
    QString ofReader;                ///< A condition on that table, for the reader $1
    QStringList edits;               ///< What staff might set by hand
    QStringList paying = {"active"}; ///< The statuses at Stripe that should give access
    bool endsWithPeriod = false;
};

inline const SiteTables& tablesOf(const QString& site) {
    const auto byStatus = [](const QString& edit) {
        return QStringList{edit.arg("canceled"), edit.arg("active"), edit.arg("past_due")};
    };
    const QString subscriber = "customer_id in (select id from djstripe_customer where subscriber_id = $1)";
    const SiteTables cashier{"subscriptions",
                             "stripe_id",
                             "user_id = $1",
                             {"stripe_status = 'canceled', ends_at = now() - interval '1 day', updated_at = now()",
                              "ends_at = now() + interval '90 days', updated_at = now()",
                              "stripe_status = 'past_due', updated_at = now()"},
                             {"active", "paused"}};
    static const QMap<QString, SiteTables> sites{
        {"billing",
         {"subscriptions",
          "processor_subscription_id",
          "customer_id = $1",
          {"updated_at = now(), status = 'canceled'",
           "updated_at = now(), current_period_end = now() + interval '90 days'",
           "updated_at = now(), current_period_end = now() - interval '1 day'",
           "updated_at = now(), current_period_end = null"},
          {"active", "past_due", "unpaid"},
          true}},
        {"dj-stripe",
         {"djstripe_subscription",
          "id",
          subscriber,
          byStatus(R"(stripe_data = stripe_data || '{"status": "%1"}')"),
          {"active"},
          true}},
        {"dj-stripe-2.8", {"djstripe_subscription", "id", subscriber, byStatus("status = '%1'"), {"active"}, true}},
        {"pay",
         {"pay_subscriptions", "processor_id", "customer_id in (select id from pay_customers where owner_id = $1)",
          byStatus("status = '%1', updated_at = now()")}},
        {"cashier", cashier},
        {"cashier-spatie", cashier},
        {"better-auth", {"subscription", "stripeSubscriptionId", R"("referenceId" = $1)", byStatus("status = '%1'")}},
        {"supabase-sync", {"stripe.subscriptions", "id", "customer = $1", byStatus("status = '%1'")}},
        {"stripe-sync",
         {"stripe.subscriptions", "id", "customer = $1", byStatus(R"(_raw_data = _raw_data || '{"status": "%1"}')")}}};
    if (!sites.contains(site)) {
        throw std::invalid_argument("Describe the tables of " + site.toStdString() + " in site_tables.h");
    }
    return *sites.constFind(site);
}

} // namespace readerdesk::testing
