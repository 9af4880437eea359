#pragma once

#include "models/workflows/session/context.h"

namespace readerdesk::workflows {

struct FoundReader {
    Reader reader;
    QString foundBy;      ///< A sentence, when only Stripe led to them
    bool guessed = false; ///< Only an equal email address ties the query to them
};

/// The one reader that the pasted text means. Throws as openReader() says.
FoundReader findReader(Context& context, const QString& pasted);

/// For actions, which never go by a guess.
Reader findReaderForCertain(Context& context, const QString& pasted);

} // namespace readerdesk::workflows
