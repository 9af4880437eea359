#include "models/domain/runs/run_records.h"

#include <numeric>

namespace readerdesk {

Tone runTone(const RunRecord& run) {
    if (run.state == RunState::Complete || run.state == RunState::Running) {
        return run.state == RunState::Complete ? Tone::Good : Tone::Neutral;
    }
    return run.state == RunState::Failed ? Tone::Problem : Tone::Warning;
}

qint64 totalOf(const Tally& tally) {
    return std::accumulate(tally.cbegin(), tally.cend(), qint64(0));
}

} // namespace readerdesk
