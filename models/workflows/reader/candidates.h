#pragma once

#include "models/workflows/reader/leads.h"

// What a search that opens nobody answers with.
namespace readerdesk::workflows {

/// Each with id, email, account_id, stripe_customer, plan, has_access, and last_payment (at, amount, currency), which
/// is null if there is none, and absent if Stripe was not asked.
QJsonArray candidatesJson(Context& context, const QList<Reader>& readers);

/// A Stripe customer that leads to no reader.
struct Stranger {
    StripeCustomer customer;
    QList<StripeSubscription> subscriptions;
};

struct Strangers {
    QList<Stranger> checked; ///< Those who pay first
    qsizetype unchecked = 0;
};

Strangers readStrangers(Context& context, const Leads& leads);

/// Each with id, email, name, link, should_have_access, and `subscriptions` (id, status, plan, period_end).
QJsonArray strangersJson(Context& context, const Strangers& strangers);
QString strangersText(Context& context, const Strangers& strangers);

} // namespace readerdesk::workflows
