#pragma once

#include "models/core/time.h"
#include "models/core/tone.h"

namespace readerdesk {

/// In the order in which they are shown.
enum class FigureKind { Delivery, LockedOut, Escalations, Parked, Holds, LastRun };

constexpr Name nameOf(FigureKind value) {
    using enum FigureKind;
    switch (value) {
    case Delivery: return {"delivery", "Stripe's events"};
    case LockedOut: return {"locked_out", "Readers locked out now"};
    case Escalations: return {"escalations", "Open escalations"};
    case Parked: return {"parked", "Parked rows"};
    case Holds: return {"holds", "Holds waiting"};
    case LastRun: return {"last_run", "Last run"};
    }
    return {};
}

/// One answer of the overview.
struct Figure {
    FigureKind kind = FigureKind::Delivery;
    MaybeInstant asOf; ///< Nothing where it cannot be seen, and `detail` says why
    Tone tone = Tone::Neutral;
    QString value;
    QString detail;
    std::optional<qint64> count;
    bool atLeast = false;
    QString state; ///< The pipeline's or the run's code

    bool needsAttention() const { return tone == Tone::Warning || tone == Tone::Problem; }
};

} // namespace readerdesk
