#pragma once

#include "models/domain/reader/case_file.h"
#include "models/domain/reader/cause.h"

namespace readerdesk {

/// What explains one difference between the site and Stripe.
struct Diagnosis {
    Cause cause = Cause::Drift;
    std::optional<StripeEvent> event; ///< The one behind the cause
    std::optional<WebhookRow> row;    ///< Its row
    QStringList evidence;
};

/// The cause is the fate of the first event that carried what the site lacks. Other failures do not count.
Diagnosis diagnose(const Change& change, const CaseFile& file);

/// What this change would undo, if the evidence shows that to be someone's own doing.
std::optional<HandEdit> handEditBehind(const Change& change, const CaseFile& file);

} // namespace readerdesk
