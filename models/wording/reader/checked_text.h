#pragma once

#include "models/domain/reader/verdict.h"

// How fresh a verdict is, and what can be said before it is whole.
namespace readerdesk {

/// From this age on, a verdict says that it is old.
constexpr auto verdictShelfLife = 10min;

/// "Checked with Stripe 14:02", and once it is old "Checked 25 minutes ago".
QString checkedText(Instant checkedAt, Duration age, bool withStripe, Zone zone);

struct InterimText {
    QString headline;
    QString explanation;
    Tone tone = Tone::Neutral;
};

/// While Stripe or the reader's history is still being read. It names no cause.
InterimText interimText(const Verdict& verdict, const ReaderFacts& facts, Zone zone);

} // namespace readerdesk
