#include "models/workflows/repair/reconcile_selection.h"

#include "models/core/text.h"

#include <QSet>

namespace readerdesk::workflows {
namespace {

/// So many in a row mean that Stripe or the database is down, and each further try would wait for its time-out.
constexpr int mostSelectionFailuresInARow = 3;

bool concernsOneReader(const Failure& failure) {
    return failure.isAnyOf({FailureCode::NoSuchReader, FailureCode::AmbiguousReader});
}

/// Runs `step` for each reader that has not failed yet, in a task of its own so that each has a full request budget.
void forEachSelected(Context& context, QList<SelectedReader>& readers, const QString& progressText,
                     const std::function<void(Context&, SelectedReader&)>& step) {
    int failuresInARow = 0;
    qint64 done = 0;
    for (SelectedReader& each : readers) {
        context.report({progressText.arg(done + 1).arg(readers.size()), done, readers.size()});
        ++done;
        if (each.failure) {
            continue;
        }
        if (context.stop().stop_requested() || failuresInARow >= mostSelectionFailuresInARow) {
            each.failure = Failure(FailureCode::NotTried, context.stop().stop_requested()
                                                              ? Tr::tr("Stopped before this reader's turn.")
                                                              : Tr::tr("Not tried, because several before it failed."));
            continue;
        }
        try {
            Context own(context.session(), context.stop());
            step(own, each);
            failuresInARow = 0;
        } catch (const Failure& failure) {
            each.failure = failure;
            failuresInARow += concernsOneReader(failure) ? 0 : 1;
        }
    }
}

} // namespace

Selection previewSelection(Context& context, const QStringList& queries) {
    if (queries.isEmpty()) {
        throw wrongUsage(Tr::tr("No reader is known for what was selected."));
    }
    if (queries.size() > maxSelectedReaders) {
        throw wrongUsage(Tr::tr("Select at most %1 readers at a time, or reconcile everyone.").arg(maxSelectedReaders));
    }
    QList<SelectedReader> readers;
    for (const QString& query : queries) {
        readers.append({query});
    }
    forEachSelected(context, readers, Tr::tr("Reader %1 of %2"), [&](Context& own, SelectedReader& each) {
        each.reconciliation = previewReconciliation(own, each.query, queries.size() == 1);
    });
    context.throwIfCancelled();

    QSet<ReaderId> seen;
    Selection selection;
    for (const SelectedReader& each : std::as_const(readers)) {
        if (each.failure) {
            selection.readers.append(each);
        } else if (!seen.contains(each.reconciliation->reader.id)) {
            seen.insert(each.reconciliation->reader.id);
            selection.readers.append(each);
            selection.blocked = each.reconciliation->blocked;
        }
    }
    if (seen.isEmpty()) {
        throw Failure(*readers.first().failure);
    }
    if (selection.readers.size() > 1 && !selection.blocked) {
        selection.blocked = whyCannotAct(context.installation(), Role::Engineer);
    }
    return selection;
}

QList<SelectedReader> applySelection(Context& context, QList<SelectedReader> previewed, const Approval& approval) {
    const auto apply = [&approval](Context& own, SelectedReader& each) {
        each.reconciliation = applyReconciliation(own, *each.reconciliation, approval);
    };
    if (previewed.size() == 1 && !previewed.first().failure) {
        apply(context, previewed.first());
    } else {
        requireApproval(context, approval, Role::Engineer);
        forEachSelected(context, previewed, Tr::tr("Reconciling reader %1 of %2"), apply);
    }
    return previewed;
}

QStringList worthAnotherTry(const QList<SelectedReader>& readers) {
    QStringList queries;
    for (const SelectedReader& each : readers) {
        if (each.failure ? !concernsOneReader(*each.failure)
                         : std::ranges::count(each.reconciliation->comparison.held, HoldReason::ChangedMeanwhile,
                                              &Hold::reason) > 0) {
            queries << each.query;
        }
    }
    return queries;
}

} // namespace readerdesk::workflows
