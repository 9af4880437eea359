#pragma once

#include "models/domain/reader/facts.h"

// What may be written for one reader, and what to say beforehand.
namespace readerdesk {

/// Holds revocations that this login may not make, and those of an exempt subscription.
Policy oneReaderPolicy(const ReaderFacts& facts, bool mayRevoke);

/// `fresh`, with the preview's causes, if it makes exactly the previewed changes. Otherwise all of it is held.
Comparison asPreviewed(Comparison fresh, const Comparison& previewed);

QStringList repairWarnings(const Comparison& comparison, const ReaderFacts& facts);

} // namespace readerdesk
