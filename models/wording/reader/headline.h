#pragma once

#include "models/domain/reader/verdict.h"
#include "models/wording/voice.h"

namespace readerdesk {

/// "No access, but paid until 23 Jan 2027". It holds nothing personal.
QString headlineOf(const Verdict& verdict, const ReaderFacts& facts, const Voice& voice);

} // namespace readerdesk
