#pragma once

#include "models/domain/reader/verdict.h"
#include "models/wording/voice.h"

namespace readerdesk {

/// Why the reader has access or lacks it. Stripe's side must be among the facts.
QString explanationOf(const Verdict& verdict, const ReaderFacts& facts, const Voice& voice);

} // namespace readerdesk
