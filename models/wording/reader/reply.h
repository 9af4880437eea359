#pragma once

#include "models/domain/reader/verdict.h"

namespace readerdesk {

/// A draft for the reader: polite, with no ids or jargon. It states only what Stripe has confirmed, says nothing of
/// another customer, and promises no repair that has not been made.
QString replyDraft(const Verdict& verdict, const ReaderFacts& facts, Zone zone);

} // namespace readerdesk
