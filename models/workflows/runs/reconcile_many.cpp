#include "models/workflows/runs/reconcile_many.h"

#include "models/store/ledger/repairs.h"
#include "models/store/ledger/run_log.h"
#include "models/workflows/runs/run_alerts.h"
#include "models/workflows/runs/run_causes.h"

namespace readerdesk::workflows {
namespace {

/// The database turned one reader's write down, and will take the next.
bool concernsOneWrite(const Failure& failure) {
    using enum FailureCode;
    return failure.isAnyOf({DatabaseLocked, DatabaseError, DatabaseTimeout, OutcomeUnknown, NoSuchReader,
                            AnotherReadersSubscription, NotAnAccount, BadRequest});
}

class Run {
public:
    Run(Context& context, const RunRequest& request)
        : m_context(&context), m_request(request), m_rules(context.rules()) {
        m_report.run = {.scope = request.scope, .startedAt = context.now(), .actor = context.installation().login};
        m_hasLedger = context.installation().ledgerReadable;
    }

    RunReport preview() {
        for (const Difference& difference : plan()) {
            report(difference, difference.sides.rows);
        }
        sumUp();
        m_report.blocked = whyCannotAct(m_context->installation(), Role::Engineer);
        readStatus();
        return std::move(m_report);
    }

    RunReport apply(const RunLease& lease, const QString& reason) {
        m_report.applied = true;
        m_report.run.id = lease.runId();
        m_report.run.reason = reason;
        keepingFailure([&] {
            QList<Difference> differences = plan();
            // Whoever is waiting for access comes before whoever has too much.
            std::ranges::stable_partition(differences, std::not_fn(revokes));
            qint64 done = 0;
            for (Difference& difference : differences) {
                m_context->throwIfCancelled();
                m_context->report({Tr::tr("Repairing"), done++, differences.size()});
                confirmRevocations(difference);
                write(difference, lease);
                report(difference, rowsAfter(difference.sides.rows, difference.comparison.changes));
            }
        });
        sumUp();
        keepingFailure([&] { store::finishRun(m_context->store(), m_report.run, m_report.held, m_report.skipped); });
        keepingFailure([&] { readStatus(); });
        sumUp();
        return std::move(m_report);
    }

private:
    static bool revokes(const Difference& difference) {
        return std::ranges::count(difference.comparison.changes, ChangeKind::Revoke, &Change::kind) > 0;
    }

    /// The first failure is the one that the report gives.
    void keepingFailure(const std::function<void()>& step) {
        try {
            step();
        } catch (const Failure& failure) {
            m_report.failure = m_report.failure.value_or(failure);
        }
    }

    void readDecisions() {
        m_earlierHolds.clear();
        m_exemptions.clear();
        if (!m_hasLedger) {
            return;
        }
        for (const HeldItem& item : store::readHeldItems(m_context->store())) {
            m_earlierHolds.insert(item.subscriptionId, item);
        }
        for (const Exemption& exemption : store::readExemptions(m_context->store())) {
            m_exemptions.insert(exemption.subscriptionId, exemption.until);
        }
    }

    void readStatus() {
        if (m_hasLedger) {
            m_report.status = store::readRepairStatus(m_context->store(), m_context->configuration().reconcile);
        }
    }

    QList<Difference> plan() {
        readDecisions();
        Survey found = survey(*m_context, m_request.scope, m_earlierHolds.keys());
        m_report.run.checked = found.checked;
        m_report.skipped = found.skipped;
        m_causes = findCauses(*m_context, found, m_request.scope);
        // A full survey takes a while, in which an engineer may have exempted someone.
        readDecisions();
        m_rules.now = m_context->now();
        QList<Difference> differences = std::move(found.differences);
        const auto compareAll = [&] {
            for (Difference& difference : differences) {
                difference.comparison = compared(difference, m_brake);
            }
        };
        compareAll();
        m_brake = brakePolicy(differences, m_request.brakes);
        if (m_brake) {
            compareAll();
        }
        return differences;
    }

    Comparison compared(const Difference& difference, const Policy& further) const {
        Comparison comparison = compareInRun(difference, m_rules, m_exemptions, further);
        for (Change& change : comparison.changes) {
            change.cause = m_causes.value(change.subscriptionId);
        }
        for (Hold& hold : comparison.held) {
            if (hold.change) {
                hold.change->cause = m_causes.value(hold.subscriptionId);
            }
        }
        return comparison;
    }

    /// Asks Stripe about each subscription that is about to lose something. Any other answer than before holds it.
    void confirmRevocations(Difference& difference) {
        if (!revokes(difference)) {
            return;
        }
        QHash<QString, QString> unconfirmed;
        Sides& sides = difference.sides;
        for (const Change& change : std::as_const(difference.comparison.changes)) {
            const QString& id = change.subscriptionId;
            try {
                if (change.kind == ChangeKind::Revoke) {
                    const std::optional<StripeSubscription> fresh = m_context->stripe().subscription(id);
                    m_troubles.noteSuccess();
                    sides.subscriptions.removeIf([&](const StripeSubscription& each) { return each.id == id; });
                    fresh ? sides.subscriptions.append(*fresh) : sides.vanished.append(id);
                }
            } catch (const Failure& failure) {
                unconfirmed.insert(id, m_troubles.noteFailure(id, failure));
            }
        }
        const auto holdUnconfirmed = [&](const Change& change) -> std::optional<Hold> {
            if (!unconfirmed.contains(change.subscriptionId)) {
                return std::nullopt;
            }
            return holdBack(change, HoldReason::ReadFailed, unconfirmed.value(change.subscriptionId));
        };
        const Comparison fresh = compared(difference, holdUnconfirmed);
        const auto wasPlanned = [&](const Change& change) {
            return std::ranges::any_of(difference.comparison.changes,
                                       [&](const Change& each) { return each.sameAs(change); });
        };
        difference.comparison = std::ranges::all_of(fresh.changes, wasPlanned) ? fresh : heldAsMoved(fresh);
    }

    const HeldItem* earlierHold(const Hold& hold) const {
        const auto found = m_earlierHolds.constFind(hold.subscriptionId);
        return found != m_earlierHolds.cend() && found->reasonCode == codeOf(hold.reason) ? &*found : nullptr;
    }

    /// A hold that lasts is recorded on the reader's timeline once, and not every hour.
    bool isWorthATouch(const Difference& difference) const {
        const auto isNew = [this](const Hold& hold) { return earlierHold(hold) == nullptr; };
        return difference.hasReader() &&
               (!difference.comparison.changes.isEmpty() || std::ranges::any_of(difference.comparison.held, isNew));
    }

    void write(Difference& difference, const RunLease& lease) const {
        Comparison& comparison = difference.comparison;
        try {
            if (isWorthATouch(difference)) {
                comparison = written(difference, lease);
            }
        } catch (const Failure& failure) {
            if (!concernsOneWrite(failure)) {
                throw;
            }
            for (const Change& change : std::exchange(comparison.changes, {})) {
                comparison.held.append(holdBack(change, HoldReason::WriteFailed, failure.message));
            }
        }
    }

    Comparison written(const Difference& difference, const RunLease& lease) const {
        const auto attempt = [&] {
            return store::writeRepairs(m_context->store(), difference.sides.reader.id, difference.comparison,
                                       m_report.run.reason, lease.runId());
        };
        try {
            return attempt();
        } catch (const Failure& failure) {
            if (failure.code != FailureCode::LeaseLost) {
                throw;
            }
        }
        // The lease ran out in a stall. It is still ours if nobody has taken it.
        lease.renew();
        return attempt();
    }

    /// `rows` are the reader's as they are now.
    void report(const Difference& difference, const QList<SubscriptionRow>& rows) {
        for (const Change& change : difference.comparison.changes) {
            m_report.changes.append({difference.sides.reader, change, changeText(change, m_rules.catalogue)});
        }
        for (const Hold& hold : difference.comparison.held) {
            m_report.held.append(itemOf(hold, difference));
            m_report.newlyHeld += m_report.held.last().needsAttention() && !earlierHold(hold) ? 1 : 0;
        }
        Difference standing = difference;
        standing.sides.rows = rows;
        if (const std::optional<AffectedReader> affected = harmTo(standing, m_rules, m_exemptions)) {
            m_report.affected.append(*affected);
        }
    }

    HeldItem itemOf(const Hold& hold, const Difference& difference) const {
        HeldItem item{.reader = difference.sides.reader,
                      .subscriptionId = hold.subscriptionId,
                      .reasonCode = codeOf(hold.reason),
                      .message = hold.message,
                      .cause = hold.change ? hold.change->cause : QString(),
                      .change = hold.change ? changeText(*hold.change, m_rules.catalogue) : QString()};
        if (const StripeSubscription* subscription = difference.subscription(hold.subscriptionId)) {
            item.reader.customerId = subscription->customerId;
        }
        if (const HeldItem* earlier = earlierHold(hold)) {
            item.since = earlier->since;
            item.acknowledgement = earlier->acknowledgement;
        }
        if (m_exemptions.contains(hold.subscriptionId)) {
            item.exemptUntil = m_exemptions.value(hold.subscriptionId);
        }
        return item;
    }

    void sumUp() {
        RunRecord& run = m_report.run;
        run.state = m_report.failure ? RunState::Failed : RunState::Complete;
        run.finishedAt = m_context->now();
        run.changed = m_report.changes.size();
        run.held = m_report.held.size();
        run.skipped = m_report.skipped.size();
        run.requests = m_context->stripe().budget().used;
        run.message = m_report.failure
                          ? m_report.failure->message
                          : Tr::tr("%1 checked, %2 changed, %3 held.").arg(run.checked).arg(run.changed).arg(run.held);
        std::ranges::stable_sort(m_report.affected, {},
                                 [](const AffectedReader& each) { return std::pair(each.harm, each.since); });
    }

    Context* m_context;
    RunRequest m_request;
    Rules m_rules;
    bool m_hasLedger = false;
    QHash<QString, HeldItem> m_earlierHolds;
    Exemptions m_exemptions;
    QHash<QString, QString> m_causes;
    Policy m_brake;
    ReadTroubles m_troubles;
    RunReport m_report;
};

RunReport underLease(Context& context, const RunRequest& request, const Approval& approval) {
    requireApproval(context, approval, Role::Engineer);
    const RunLease lease(context, request.scope, request.brakes, approval.reason, request.patience);
    return Run(context, request).apply(lease, approval.reason);
}

} // namespace

RunRequest RunRequest::of(RunScope scope, const Configuration& configuration) {
    return {scope, {configuration.reconcile.maxRevocations, configuration.reconcile.maxChanges}};
}

bool RunReport::needsAttention() const {
    return isAlert() || !undelivered.isEmpty() || std::ranges::any_of(held, &HeldItem::needsAttention);
}

RunReport previewRun(Context& context, const RunRequest& request) {
    return Run(context, request).preview();
}

RunReport applyRun(Context& context, const RunRequest& request, const Approval& approval) {
    RunReport report;
    try {
        report = underLease(context, request, approval);
    } catch (const Failure& failure) {
        // A database that is down is news. A guard's refusal is for whoever gave the command.
        if (failure.kind() == FailureKind::Failed && !failure.isCancellation()) {
            announceRun(context, {.run = {.scope = request.scope, .state = RunState::Failed}, .failure = failure});
        }
        throw;
    }
    report.undelivered = announceRun(context, report);
    return report;
}

} // namespace readerdesk::workflows
