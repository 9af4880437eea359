#include "app/cli/commands/reconcile_many.h"
#include "app/cli/output.h"
#include "models/wording/runs/run_text.h"
#include "models/workflows/runs/run_review.h"

namespace readerdesk::cli {
namespace {

Answer acknowledgeHeld(const Arguments& arguments, workflows::Context& context) {
    const QStringList ids = arguments.ids(Query::Kind::Subscription);
    const std::optional<workflows::Approval> approval = arguments.approval();
    if (approval) {
        workflows::requireApproval(context, *approval, Role::Engineer);
        workflows::acknowledgeHolds(context, workflows::findHeldItems(context, ids), *approval);
    }
    const QList<HeldItem> items = workflows::findHeldItems(context, ids);
    const QStringList parts = {heldItemsText(items), acknowledgePreviewText(),
                               approval ? Tr::tr("Recorded in the ledger.")
                                        : previewLine(whyCannotAct(context.installation(), Role::Engineer))};
    return {{{"applied", approval.has_value()}, {"held", heldItemsJson(items)}}, parts.join("\n\n")};
}

} // namespace

Command acknowledgeCommand() {
    return {.name = "acknowledge",
            .operands = "SUBSCRIPTION…",
            .summary = Tr::tr("Accept that a run holds these, so that it stops asking for attention"),
            .acts = true,
            .run = acknowledgeHeld};
}

} // namespace readerdesk::cli
