#include "models/workflows/runs/run_writing.h"

#include "models/store/source/common_reads.h"
#include "models/workflows/repair/commit.h"

namespace readerdesk::workflows {
namespace {

bool concernsOneWrite(const Failure& failure) {
    using enum FailureCode;
    return failure.isAnyOf({DatabaseLocked, DatabaseError, DatabaseTimeout, NoSuchReader, AnotherReadersSubscription,
                            NotAnAccount, BadRequest, AccessNotAsPromised});
}

Comparison commitUnderLease(const Context& context, const RunLease& lease, const QString& reason,
                            const ReaderId& readerId, const Comparison& decided) {
    try {
        return commitRepairs(context, readerId, decided, {reason, lease.runId()});
    } catch (const Failure& failure) {
        if (failure.code != FailureCode::LeaseLost) {
            throw;
        }
    }
    // The lease ran out in a stall. It is still ours if nobody has taken it.
    lease.renew();
    return commitRepairs(context, readerId, decided, {reason, lease.runId()});
}

bool rowsShow(const Context& context, const ReaderId& readerId, const QList<Change>& changes) {
    QList<SubscriptionRow> rows;
    try {
        rows = store::readSubscriptions(context.store(), {readerId}).value(readerId);
    } catch (const Failure&) {
        // The write must be reported all the same. If the database stays away, the run's next step ends it.
        return false;
    }
    return std::ranges::all_of(changes, [&](const Change& change) {
        const SubscriptionRow* row = rowOf(rows, change.subscriptionId);
        return row && row->state == change.after && (!change.before || row->version != change.before->version);
    });
}

} // namespace

Comparison commitInRun(const Context& context, const RunLease& lease, const QString& reason, const Sides& sides,
                       const Comparison& decided) {
    try {
        return commitUnderLease(context, lease, reason, sides.reader.id, decided);
    } catch (const Failure& failure) {
        if (failure.code == FailureCode::OutcomeUnknown) {
            // Rows that do not show it prove nothing: the transaction may yet commit.
            return rowsShow(context, sides.reader.id, decided.changes)
                       ? decided
                       : allHeld(decided, Obstacle::OutcomeUnknown, failure.message);
        }
        if (!concernsOneWrite(failure)) {
            throw;
        }
        return allHeld(decided, Obstacle::WriteFailed, failure.message);
    }
}

} // namespace readerdesk::workflows
