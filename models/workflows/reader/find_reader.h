#pragma once

#include "models/domain/reader/query.h"
#include "models/workflows/reader/candidates.h"

namespace readerdesk::workflows {

struct FoundReader {
    Reader reader;
    QString foundBy;        ///< A sentence, when only Stripe led to them
    bool byAddress = false; ///< Only an equal email address ties the query to them
    QList<Query> mentions;  ///< What else the text held, which led to no reader
};

/// Whom pasted text means: a reader, someone whom only Stripe knows, or nobody.
struct Whom {
    std::optional<FoundReader> found;
    /// With no reader: the Stripe customers of the one person whom the text names for certain, those who pay first.
    QList<Stranger> strangers;
    /// With no reader: what findReader() throws, which is `no_such_reader`.
    std::optional<Failure> absence;

    bool isNobody() const { return !found && strangers.isEmpty(); }
};

/// Throws `ambiguous_reader` where there is a choice to make among readers.
Whom findWhom(Context& context, const QString& pasted);

/// The one reader that the pasted text means. Throws as openReader() says.
FoundReader findReader(Context& context, const QString& pasted);

/// For actions, which take more than an equal address.
Reader findReaderForCertain(Context& context, const QString& pasted);

} // namespace readerdesk::workflows
