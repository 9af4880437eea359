#pragma once

#include "models/domain/reader/subscription_pairs.h"
#include "models/wording/source/fields.h"

namespace readerdesk {

/// "cus_… has this reader's email address, and is not linked"
QString customerHeading(const CustomerSubscriptions& customer, bool stripeWasRead);

/// "Digital (sub_…)"
QString pairHeading(const SubscriptionPair& pair, const Catalogue& catalogue);
/// "differs", "agrees", "another product"
QString pairStandingText(const SubscriptionPair& pair, const CustomerSubscriptions& customer, bool stripeWasRead);

/// The fields that the site stores: the site's as `before`, and Stripe's as `after`.
QList<FieldChange> pairFields(const SubscriptionPair& pair, const ReaderFacts& facts, Zone zone);

} // namespace readerdesk
