#include "models/workflows/repair/link.h"

#include "models/core/parallel.h"
#include "models/domain/reader/query.h"
#include "models/domain/repair/policy.h"
#include "models/store/source/common_reads.h"
#include "models/store/source/reader_reads.h"
#include "models/wording/reader/parse_query.h"
#include "models/workflows/reader/find_reader.h"
#include "models/workflows/reader/gathering.h"
#include "models/workflows/reader/stripe_side.h"
#include "models/workflows/reader/whereabouts.h"
#include "models/workflows/repair/commit.h"

#include <spdlog/spdlog.h>

namespace readerdesk::workflows {
namespace {

std::optional<CustomerProfile> readCustomerProfile(const Context& context, const QString& id) {
    const std::optional<StripeCustomer> customer = context.stripe().customer(id);
    return customer ? std::optional(CustomerProfile{*customer, context.stripe().subscriptionsOf(id)}) : std::nullopt;
}

/// The site may know the customer only through a subscription's row or metadata.
void refuseAnotherReadersCustomer(Context& context, const LinkPlan& plan) {
    QList<OwnerClues> clues = {{.customerId = plan.other.customer.id}};
    if (plan.direction == LinkPlan::Direction::Link) {
        for (const StripeSubscription& subscription : plan.other.subscriptions) {
            clues.append(cluesOf(subscription, context.vocabulary()));
        }
    }
    const Owners owners = store::readOwners(context.store(), context.installation(), clues);
    for (const OwnerClues& each : clues) {
        if (const Reader* owner = owners.ownerOf(each); owner && owner->id != plan.reader.id) {
            throw Failure(FailureCode::AnotherReadersCustomer,
                          each.subscriptionId.isEmpty()
                              ? Tr::tr("%1 belongs to another reader (%2).").arg(each.customerId, owner->id.text())
                              : Tr::tr("%1 pays for %2, which belongs to another reader (%3).")
                                    .arg(each.customerId, each.subscriptionId, owner->id.text()));
        }
    }
}

QStringList linkWarnings(const LinkPlan& plan, const Rules& rules) {
    const StripeCustomer& customer = plan.other.customer;
    QStringList warnings;
    if (customer.email.trimmed().compare(plan.reader.email.trimmed(), Qt::CaseInsensitive) != 0) {
        warnings.append(Tr::tr("The two email addresses differ. Make sure that they are one person's."));
    }
    if (rules.writes.link) {
        return warnings << Tr::tr("Where the site has this customer as nobody's, it becomes this reader's there too, "
                                  "with the access that its subscriptions give. Reconcile the reader afterwards.");
    }
    warnings.append(Tr::tr("Linking grants nothing by itself: reconcile the reader afterwards."));
    const QString key = rules.vocabulary.readerMetadataKeys.value(0);
    warnings.append(Tr::tr("The site's own webhooks will still not know %1, so only scheduled reconciliation keeps its "
                           "subscriptions right.")
                        .arg(customer.id) +
                    ' ' +
                    (key.isEmpty() ? Tr::tr("To mend that, make it the reader's Stripe customer on the site.")
                                   : Tr::tr("To mend that, set their metadata %1 to %2 at Stripe, or make it the "
                                            "reader's Stripe customer on the site.")
                                         .arg(key, plan.reader.id.text())));
    return warnings;
}

Comparison decideUnlinking(Context& context, const LinkPlan& plan) {
    const QString& customerId = plan.other.customer.id;
    const ReaderFacts facts = gatherFacts(context, plan.reader.id, {.unlinking = customerId});
    Comparison decided = decide(facts.sides(), facts.rules, {.overrulesStaff = false, .unlinking = customerId});
    if (std::ranges::count(decided.changes, QString(linkWithdrawn), &Change::reasonCode) == 0) {
        decided.changes.clear();
    }
    return decided;
}

} // namespace

LinkPlan previewLink(Context& context, LinkPlan::Direction direction, const QString& query, const QString& customer) {
    const QString customerId = parseId(customer, Query::Kind::Customer);
    const bool linking = direction == LinkPlan::Direction::Link;
    const StoredFacts stored =
        store::readStoredFacts(context.store(), context.installation(), findReaderForCertain(context, query));
    LinkPlan plan{.direction = direction,
                  .reader = stored.reader,
                  .catalogue = context.rules().catalogue,
                  .other = {{.id = customerId}},
                  .alreadyDone = linking ? stored.ownCustomers().contains(customerId)
                                         : !stored.linkedCustomers.contains(customerId),
                  .blocked = whyCannotAct(context.installation(), Role::Engineer)};
    if (!linking && customerId == stored.reader.customerId && plan.alreadyDone) {
        throw Failure(FailureCode::NotALink,
                      Tr::tr("%1 is the reader's customer in the site itself, not a link of ours.").arg(customerId));
    }
    if (linking && context.rules().writes.link && decisionOf(stored.decisions, Decision::Kind::Block)) {
        throw Failure(FailureCode::Blocked, Tr::tr("This reader is blocked, and on this site a link gives access."));
    }
    requireReadersMode(context, stored);
    requireOurAccount(context);
    QStringList ids = QStringList{customerId} + stored.ownCustomers();
    ids.removeDuplicates();
    const auto profiles =
        mapInParallel(ids, context.stop(), [&](const QString& id) { return readCustomerProfile(context, id); });
    if (linking && (!profiles.first() || profiles.first()->customer.deleted)) {
        throw Failure(FailureCode::NoSuchCustomer,
                      Tr::tr("Stripe has no customer %1, or it was deleted.").arg(customerId));
    }
    plan.other = profiles.first().value_or(plan.other);
    for (const std::optional<CustomerProfile>& profile : profiles.mid(1)) {
        if (profile) {
            plan.current.append(*profile);
        }
    }
    if (!linking) {
        const Comparison decided = decideUnlinking(context, plan);
        plan.changes = decided.changes;
        plan.keepsAccess = decided.keepsAccess;
        plan.alreadyDone &= plan.changes.isEmpty();
    }
    if (linking || plan.alreadyDone) {
        refuseAnotherReadersCustomer(context, plan);
    }
    plan.warnings = plan.alreadyDone || !linking ? QStringList() : linkWarnings(plan, context.rules());
    return plan;
}

void applyLink(Context& context, const LinkPlan& plan, const Approval& approval) {
    requireApproval(context, approval, Role::Engineer);
    const bool linking = plan.direction == LinkPlan::Direction::Link;
    const Comparison decided = linking ? Comparison() : decideUnlinking(context, plan);
    if (!std::ranges::equal(decided.changes, plan.changes, &Change::sameAs)) {
        throw Failure(FailureCode::ChangedMeanwhile,
                      Tr::tr("The reader's subscriptions changed after the preview, so nothing was done. Look again."));
    }
    if (decided.changes.isEmpty()) {
        context.store().call("record_link", {{"reader_id", plan.reader.id.text()},
                                             {"customer_id", plan.other.customer.id},
                                             {"linked", linking},
                                             {"reason", approval.reason.trimmed()}});
    } else {
        commitRepairs(context, plan.reader.id, decided,
                      {.reason = approval.reason, .unlinking = plan.other.customer.id});
    }
    spdlog::info("{} {} for reader {}", linking ? "linked" : "unlinked", plan.other.customer.id.toStdString(),
                 plan.reader.id.text().toStdString());
}

} // namespace readerdesk::workflows
