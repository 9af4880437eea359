#pragma once

#include "models/domain/reader/money_notes.h"
#include "models/wording/voice.h"

namespace readerdesk {

/// What was seen.
QString moneyNoteText(const MoneyNote& note, const Voice& voice);

/// What the agent should do about it. It holds nothing personal.
QString moneyNoteAdvice(const MoneyNote& note);

} // namespace readerdesk
