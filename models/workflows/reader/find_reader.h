#pragma once

#include "models/domain/reader/query.h"
#include "models/workflows/session/context.h"

namespace readerdesk::workflows {

struct FoundReader {
    Reader reader;
    QString foundBy;        ///< A sentence, when only Stripe led to them
    bool byAddress = false; ///< Only an equal email address ties the query to them
    QList<Query> mentions;  ///< What else the text held, which led to no reader
};

/// The one reader that the pasted text means. Throws as openReader() says.
FoundReader findReader(Context& context, const QString& pasted);

/// For actions, which take more than an equal address.
Reader findReaderForCertain(Context& context, const QString& pasted);

} // namespace readerdesk::workflows
