#pragma once

#include "models/domain/source/source_report.h"
#include "models/workflows/session/context.h"

namespace readerdesk::workflows {

/// It asks Stripe nothing. Throws `no_profile` where nothing fits the tables, or several things do.
SourceReport describeSource(Context& context);

} // namespace readerdesk::workflows
