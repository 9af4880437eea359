#pragma once

#include "models/domain/draft/checks.h"
#include "models/workflows/session/context.h"

namespace readerdesk::workflows {

/// Up to 200 readers, at the site and at Stripe. checkSample() judges them, under these rules or another access rule.
struct SourceSample {
    QList<SampledReader> readers;
    Rules rules;
    QString stripeTrouble; ///< Why Stripe's side is missing, as sentences
};

SourceSample sampleSource(Context& context);

} // namespace readerdesk::workflows
