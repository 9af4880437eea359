#pragma once

#include "models/domain/reader/verdict.h"

namespace readerdesk {

/// What an agent should know about a reader, whatever the cause.
QList<Flag> flagsOf(const ReaderFacts& facts);

} // namespace readerdesk
