#pragma once

#include "models/domain/reader/verdict.h"

namespace readerdesk {

/// What explains one difference between billing and Stripe.
struct Diagnosis {
    Cause cause = Cause::Drift;
    std::optional<StripeEvent> event; ///< The one behind the cause
    std::optional<WebhookRow> row;    ///< Its row
    QStringList evidence;
};

/// The cause is the fate of the first event that carried what billing lacks. Other failures do not count.
Diagnosis diagnose(const Change& change, const ReaderFacts& facts);

/// The events whose resending would make billing agree with Stripe, oldest first. Empty where a resend cannot.
QStringList eventsThatWouldMend(const Comparison& comparison, const ReaderFacts& facts);

/// Billing's own webhooks tie this event to the reader, which they cannot do through our links.
bool billingTiesToReader(const StripeEvent& event, const Reader& reader, const Vocabulary& vocabulary);

} // namespace readerdesk
