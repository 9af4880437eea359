#include "models/workflows/overview/overview.h"

#include "models/store/ledger/run_log.h"
#include "models/wording/overview/figures.h"
#include "models/wording/pipeline/sight_text.h"
#include "models/workflows/desk/escalation_queue.h"
#include "models/workflows/pipeline/check_health.h"
#include "models/workflows/pipeline/incidents.h"
#include "models/workflows/pipeline/parked.h"
#include "models/workflows/runs/run_review.h"

namespace readerdesk::workflows {
namespace {

QList<Figure> figuresOrWhyNot(const QList<FigureKind>& kinds, const std::function<QList<Figure>()>& read) {
    try {
        return read();
    } catch (const Failure& failure) {
        if (failure.isCancellation()) {
            throw;
        }
        const bool isLimit =
            failure.isAnyOf({FailureCode::NotSetUp, FailureCode::NeedsSupport, FailureCode::ReadOnlyDatabase});
        QList<Figure> figures;
        for (const FigureKind kind : kinds) {
            figures.append((isLimit ? unseenFigure : unreadFigure)(kind, failure.message));
        }
        return figures;
    }
}

QList<Figure> ledgerFigures(Context& context) {
    requireLedger(context);
    const RepairStatus status = readRepairStatus(context);
    const QList<RunRecord> runs = store::readRuns(context.store(), 1);
    const QList<Escalation> open = readOpenEscalations(context);
    return {
        escalationsFigure(open.size(), open.isEmpty() ? std::nullopt : MaybeInstant(open.first().asked.at), status.now),
        holdsFigure(status), lastRunFigure(runs.isEmpty() ? std::nullopt : std::optional(runs.first()), status)};
}

QList<Figure> siteFigures(Context& context) {
    const Instant now = context.now();
    QSet<QString> lockedOut;
    const ParkedQueue queue = readParkedQueue(context, {}, [&](const TracedEvent& row, const ParkedGroup&) {
        if (row.isLockedOut()) {
            lockedOut.insert(row.person());
        }
    });
    for (const Incident& incident : gatherIncidents(context, {now - std::chrono::days(30), now})) {
        for (const Lockout& lockout : incident.lockouts) {
            if (lockout.end == Lockout::End::StillOut) {
                lockedOut.insert(lockout.person());
            }
        }
    }
    // The queue also counts the readers of resolved rows, which it does not list.
    const qint64 known = std::max<qint64>(queue.lockedOut, lockedOut.size());
    const bool blind = known == 0 && queue.site.traits.log == EventLog::None;
    return {blind ? unseenFigure(FigureKind::LockedOut, joinedSentences({noFullLogText(queue.site),
                                                                         Tr::tr("A check with Stripe finds them.")}))
                  : lockedOutFigure(known, now),
            parkedFigure(queue, now)};
}

} // namespace

QList<Figure> readLedgerFigures(Context& context) {
    return figuresOrWhyNot({FigureKind::Escalations, FigureKind::Holds, FigureKind::LastRun},
                           [&] { return ledgerFigures(context); });
}

QList<Figure> readSiteFigures(Context& context) {
    return figuresOrWhyNot({FigureKind::LockedOut, FigureKind::Parked}, [&] { return siteFigures(context); });
}

QList<Figure> readStripeFigures(Context& context) {
    return figuresOrWhyNot({FigureKind::Delivery}, [&] { return QList{deliveryFigure(checkDelivery(context))}; });
}

} // namespace readerdesk::workflows
