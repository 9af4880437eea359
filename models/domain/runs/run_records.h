#pragma once

#include "models/core/names.h"
#include "models/domain/pipeline/traced_event.h"
#include "models/domain/repair/hold.h"
#include "models/domain/repair/ledger.h"
#include "models/domain/runs/run_plan.h"

// What runs leave behind.
namespace readerdesk {

enum class RunState { Running, Complete, Failed, Interrupted };

constexpr Name nameOf(RunState value) {
    using enum RunState;
    switch (value) {
    case Running: return {"running", "Running"};
    case Complete: return {"complete", "Complete"};
    case Failed: return {"failed", "Failed"};
    case Interrupted: return {"interrupted", "Interrupted"};
    }
    return {};
}

struct RunRecord {
    QString id;
    RunScope scope = RunScope::Recent;
    RunState state = RunState::Running;
    Instant startedAt;
    MaybeInstant finishedAt; ///< Without it, only `changed` is known
    QString actor;
    QString reason;
    QString message; ///< Its totals, or why it failed
    qint64 checked = 0;
    qint64 changed = 0;
    qint64 held = 0;
    qint64 skipped = 0;
    qint64 requests = 0;
};
Tone runTone(const RunRecord& run);

/// One change of a run, made or previewed.
struct Repair {
    Reader reader;
    Change change;
    Catalogue catalogue;
};

/// A difference that a run did not write.
struct HeldItem {
    Reader reader; ///< Only the Stripe customer, for someone whom the site does not know
    QString subscriptionId;
    QString reasonCode;
    QString message;
    QString cause;
    QString change; ///< What was held back, in words. Empty where no write could mend it
    MaybeInstant since;
    std::optional<Resolution> acknowledgement;
    MaybeInstant exemptUntil;
    bool mended = false; ///< Its reader has since been seen to agree with Stripe

    bool needsAttention() const {
        return !acknowledgement && !exemptUntil && !mended && reasonCode != codeOf(HoldReason::Blocked);
    }
};

struct Exemption {
    Reader reader;
    QString subscriptionId;
    Instant until;
    Resolution given;
};

struct HourOfRepairs {
    Instant hour;
    qint64 repairs = 0;
};

/// How often each code occurs.
using Tally = QMap<QString, qint64>;
qint64 totalOf(const Tally& tally);

} // namespace readerdesk
