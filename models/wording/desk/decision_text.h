#pragma once

#include "models/domain/desk/courtesy_plan.h"
#include "models/domain/desk/ending.h"

namespace readerdesk {

/// Why not, and what can be done instead.
QString refusalText(NoCourtesy refusal, const ReaderFacts& facts);
QString refusalText(NoEnding refusal, const QString& subscriptionId);

/// What a block, an unblock, a courtesy or an ending does, besides its change.
QString decisionPreviewText(ActionKind kind);
/// Where it has been done already.
QString nothingToDecideText(ActionKind kind);

} // namespace readerdesk
