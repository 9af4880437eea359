#include "models/workflows/repair/reconcile_reader.h"

#include "models/domain/reader/diagnosis.h"
#include "models/domain/repair/policy.h"
#include "models/store/ledger/repairs.h"
#include "models/store/source/common_reads.h"
#include "models/store/source/reader_reads.h"
#include "models/workflows/reader/find_reader.h"
#include "models/workflows/reader/stripe_side.h"
#include "models/workflows/reader/verification.h"

namespace readerdesk::workflows {
namespace {

ReaderFacts readBothSides(Context& context, const Reader& reader) {
    ReaderFacts facts{context.rules(), store::readStoredFacts(context.store(), context.installation(), reader)};
    requireReadersMode(context, facts.stored);
    if (!context.installation().pinnedEndpoint.isEmpty()) {
        requireOurAccount(context);
    }
    facts.stripe = readStripeSubscriptions(context, facts.stored);
    if (!stripeGrantsAny(facts.stripe->subscriptions, facts.rules)) {
        addCustomers(context, facts.stored, customersNamingReader(context, reader), *facts.stripe);
        lookForSameEmail(context, facts);
    }
    facts.rules.now = context.now();
    return facts;
}

void fillInAccess(Reconciliation& reconciliation, const ReaderFacts& facts) {
    const Rules& rules = facts.rules;
    reconciliation.accessBefore = rules.access.grantsAny(facts.stored.rows, rules.now);
    reconciliation.accessAfter =
        rules.access.grantsAny(rowsAfter(facts.stored.rows, reconciliation.comparison.changes), rules.now);
}

Reconciliation planned(Context& context, const ReaderFacts& facts) {
    const bool mayRevoke = context.installation().role != Role::Support;
    Reconciliation plan{.reader = facts.stored.reader,
                        .catalogue = facts.rules.catalogue,
                        .comparison = compare(facts.sides(), facts.rules, oneReaderPolicy(facts, mayRevoke)),
                        .blocked = whyCannotAct(context.installation(), Role::Support)};
    plan.warnings = repairWarnings(plan.comparison, facts);
    fillInAccess(plan, facts);
    return plan;
}

Reconciliation plannedWithCauses(Context& context, ReaderFacts& facts) {
    Reconciliation plan = planned(context, facts);
    searchForCauses(context, facts, plan.comparison.changes);
    for (Change& change : plan.comparison.changes) {
        // With part of the events unread, finding no evidence is not the same as there being none.
        const Cause cause = diagnose(change, facts).cause;
        change.cause = cause == Cause::Drift && facts.stripe->eventSearchCut ? QString() : codeOf(cause);
    }
    return plan;
}

Reconciliation written(Context& context, Reconciliation plan, const ReaderFacts& facts, const Approval& approval) {
    context.throwIfCancelled();
    plan.comparison = store::writeRepairs(context.store(), plan.reader.id, plan.comparison, approval.reason);
    plan.applied = true;
    plan.warnings = repairWarnings(plan.comparison, facts);
    fillInAccess(plan, facts);
    return plan;
}

} // namespace

Reconciliation previewReconciliation(Context& context, const QString& query) {
    ReaderFacts facts = readBothSides(context, findReaderForCertain(context, query));
    return plannedWithCauses(context, facts);
}

Reconciliation applyReconciliation(Context& context, const Reconciliation& previewed, const Approval& approval) {
    requireApproval(context, approval, Role::Support);
    const ReaderFacts facts = readBothSides(context, findReaderForCertain(context, previewed.reader.id.text()));
    Reconciliation plan = planned(context, facts);
    plan.comparison = asPreviewed(plan.comparison, previewed.comparison);
    return written(context, plan, facts, approval);
}

Reconciliation reconcileReader(Context& context, const QString& query, const Approval& approval) {
    requireApproval(context, approval, Role::Support);
    ReaderFacts facts = readBothSides(context, findReaderForCertain(context, query));
    const Reconciliation plan = plannedWithCauses(context, facts);
    return written(context, plan, facts, approval);
}

} // namespace readerdesk::workflows
