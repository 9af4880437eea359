#pragma once

#include "models/domain/draft/checks.h"

namespace readerdesk {

/// What was seen: "412 of 430 readers agree with Stripe."
QString checkFinding(const SourceCheck& check);

/// For a failed check, what looks wrong and how to mend it. Otherwise nothing.
QString checkAdvice(const SourceCheck& check);

} // namespace readerdesk
