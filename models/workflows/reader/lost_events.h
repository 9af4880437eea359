#pragma once

#include "models/domain/reader/facts.h"
#include "models/workflows/session/context.h"

namespace readerdesk::workflows {

/// Looks at Stripe for the events behind the reader's differences, and if `harmlessToo` for any that the site lacks.
/// Gives whether one that was found has a row by now.
bool findLostEvents(Context& context, ReaderFacts& facts, bool harmlessToo);

} // namespace readerdesk::workflows
