#pragma once

#include "models/domain/stripe/objects.h"

// For text that leaves the desk. Only what is known to be safe is kept, and all else becomes "‹…›".
namespace readerdesk {

QString maskMark();

/// Of free text, such as the site's error, keeps Stripe's ids, uuids, class names, known fields with their numbers,
/// known values, and the fixed phrases of Rails, PostgreSQL and Stripe. It gives one line, and cuts a long text short.
QString maskedError(const QString& text);

/// A field that should hold an id or a code, if it does.
QString maskedCode(const QString& text);

/// With only those fields of its payload that say what happened to a subscription or a payment.
StripeEvent maskedEvent(const StripeEvent& event);

} // namespace readerdesk
