#include "models/workflows/runs/run_report.h"

#include "models/core/text.h"
#include "models/wording/repair/repair_text.h"

#include <algorithm>

namespace readerdesk::workflows {
namespace {

HeldItem heldItemOf(const Hold& hold, const Sides& sides, const Rules& rules, const EarlierHolds& earlier) {
    const QString& id = hold.subscriptionId;
    HeldItem item{.reader = sides.reader,
                  .subscriptionId = id,
                  .reasonCode = codeOf(hold.reason()),
                  .message = holdText(hold, {}),
                  .cause = hold.change ? hold.change->cause : QString(),
                  .change = hold.change ? changeText(*hold.change, rules.catalogue, Zone::Local) : QString()};
    if (const StripeSubscription* subscription = sides.subscription(id)) {
        item.reader.customerId = subscription->customerId;
    }
    if (!isNewHold(hold, earlier)) {
        item.since = earlier[id].since;
        item.acknowledgement = earlier[id].acknowledgement;
    }
    item.exemptUntil = sides.exemptions.contains(id) ? sides.exemptions[id] : hold.exemptUntil;
    return item;
}

} // namespace

bool RunReport::needsAttention() const {
    return isAlert() || !undelivered.isEmpty() || std::ranges::any_of(held, &HeldItem::needsAttention);
}

bool isNewHold(const Hold& hold, const EarlierHolds& earlier) {
    return hold.reason() != HoldReason::Skipped &&
           earlier.value(hold.subscriptionId).reasonCode != codeOf(hold.reason());
}

void addToReport(RunReport& report, const Sides& sides, const Comparison& comparison, const Rules& rules,
                 const EarlierHolds& earlier) {
    for (const Change& change : comparison.changes) {
        report.changes.append({sides.reader, change, rules.catalogue});
    }
    for (const Hold& hold : comparison.held) {
        if (hold.reason() == HoldReason::Skipped) {
            report.skipped.append(hold.subscriptionId);
            continue;
        }
        report.held.append(heldItemOf(hold, sides, rules, earlier));
        report.newlyHeld += report.held.last().needsAttention() && isNewHold(hold, earlier) ? 1 : 0;
    }
    if (const std::optional<AffectedReader> affected = harmTo(sides, comparison, rules, report.applied)) {
        report.affected.append(*affected);
    }
}

void sumUp(RunReport& report, Instant now, qint64 requests) {
    RunRecord& run = report.run;
    run.state = report.failure ? RunState::Failed : RunState::Complete;
    run.finishedAt = now;
    run.changed = report.changes.size();
    run.held = report.held.size();
    run.skipped = report.skipped.size();
    run.requests = requests;
    run.message = report.failure
                      ? report.failure->message
                      : Tr::tr("%1 checked, %2 changed, %3 held.").arg(run.checked).arg(run.changed).arg(run.held);
    std::ranges::stable_sort(report.affected, {},
                             [](const AffectedReader& each) { return std::tuple(each.mended, each.harm, each.since); });
}

} // namespace readerdesk::workflows
