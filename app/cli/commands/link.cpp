#include "models/workflows/repair/link.h"

#include "app/cli/command.h"
#include "app/cli/output.h"
#include "models/domain/repair/repair_json.h"
#include "models/wording/repair/repair_text.h"
#include "models/wording/source/fields.h"

namespace readerdesk::cli {
namespace {

using LinkDirection = workflows::LinkPlan::Direction;

QStringList customerCells(const QString& label, const workflows::CustomerProfile& profile, const Catalogue& catalogue) {
    QStringList subscriptions;
    for (const StripeSubscription& each : profile.subscriptions) {
        subscriptions.append(QString("%1, %2").arg(planText(catalogue, each), statusText(each.status)));
    }
    return {label, profile.customer.id, profile.customer.email, profile.customer.name,
            subscriptions.isEmpty() ? Tr::tr("no subscription") : subscriptions.join("; ")};
}

QJsonObject customerJson(const workflows::CustomerProfile& profile) {
    QJsonArray subscriptions;
    for (const StripeSubscription& each : profile.subscriptions) {
        subscriptions.append(QJsonObject{{"id", each.id}, {"status", each.status}});
    }
    return {{"id", profile.customer.id},
            {"email", textOrNull(profile.customer.email)},
            {"name", textOrNull(profile.customer.name)},
            {"subscriptions", subscriptions}};
}

Answer runLink(LinkDirection direction, const Arguments& arguments, workflows::Context& context) {
    QStringList operands = arguments.operands();
    if (operands.size() < 2) {
        throw wrongUsage(Tr::tr("Name the reader, and then the Stripe customer."));
    }
    const std::optional<workflows::Approval> approval = arguments.approval();
    if (approval) {
        workflows::requireApproval(context, *approval, Role::Engineer);
    }
    const QString customer = operands.takeLast();
    const workflows::LinkPlan plan = workflows::previewLink(context, direction, operands.join(' '), customer);
    if (approval) {
        workflows::applyLink(context, plan, *approval);
    }

    QList<QStringList> rows;
    QJsonArray current;
    for (const workflows::CustomerProfile& profile : plan.current) {
        rows.append(customerCells(Tr::tr("Theirs"), profile, plan.catalogue));
        current.append(customerJson(profile));
    }
    rows.append(customerCells(direction == LinkDirection::Link ? Tr::tr("Link") : Tr::tr("Unlink"), plan.other,
                              plan.catalogue));
    QString ending = approval ? Tr::tr("Recorded in the ledger.") : previewLine(plan.blocked);
    if (plan.alreadyDone) {
        ending = direction == LinkDirection::Link
                     ? Tr::tr("That customer is already this reader's; there is nothing to do.")
                     : Tr::tr("That customer is not linked to this reader; there is nothing to do.");
    }
    QStringList lines = QStringList{readerLine(plan.reader) + '\n', columnsText(rows)} + noteLines(plan.warnings);
    for (const Change& change : plan.changes) {
        lines.append(QString("%1 (%2)").arg(changeText(change, plan.catalogue, Zone::Local), change.subscriptionId));
    }
    return {{{"reader", toJson(plan.reader)},
             {"applied", approval.has_value()},
             {"already_done", plan.alreadyDone},
             {"changes", toJsonArray(plan.changes)},
             {"customer", customerJson(plan.other)},
             {"current_customers", current},
             {"warnings", QJsonArray::fromStringList(plan.warnings)}},
            lines.join('\n') + "\n\n" + ending};
}

} // namespace

Command linkCommand() {
    return {.name = "link",
            .operands = "QUERY CUSTOMER",
            .summary = Tr::tr("Record that a further Stripe customer is this reader's"),
            .acts = true,
            .run = std::bind_front(runLink, LinkDirection::Link)};
}

Command unlinkCommand() {
    return {.name = "unlink",
            .operands = "QUERY CUSTOMER",
            .summary = Tr::tr("Withdraw such a link, and end the access that it gave"),
            .acts = true,
            .run = std::bind_front(runLink, LinkDirection::Unlink)};
}

} // namespace readerdesk::cli
