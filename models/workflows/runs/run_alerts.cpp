#include "models/workflows/runs/run_alerts.h"

#include "models/core/files.h"
#include "models/wording/reader/masking.h"
#include "models/wording/runs/metrics.h"
#include "models/wording/runs/run_text.h"
#include "models/workflows/session/alerts.h"

#include <QFile>

namespace readerdesk::workflows {
namespace {

/// Holds that wait are told when they are new, and then again each night.
bool isNews(const RunReport& report) {
    if (report.failure) {
        // A guard's refusal to begin is for whoever gave the command.
        return !report.failure->isCancellation() && (report.applied || report.failure->kind() == FailureKind::Failed);
    }
    if (!report.status) {
        return report.newlyHeld > 0;
    }
    const bool repaired = !report.changes.isEmpty() && report.status->level() != AlertLevel::Healthy;
    const bool reminds = report.run.scope == RunScope::All && !report.status->waiting.isEmpty();
    return report.isAlert() || repaired || report.newlyHeld > 0 || reminds;
}

/// The database's own words can quote a row.
QString publicReason(const Failure& failure) {
    return failure.code == FailureCode::DatabaseError ? maskedError(failure.message) : failure.message;
}

/// It names no reader: a chat channel has a wider audience than the console.
QString alertMessage(const RunReport& report) {
    return distinct({report.failure
                         ? Tr::tr("A reconciliation run stopped early. %1").arg(publicReason(*report.failure))
                         : QString(),
                     report.status ? statusSummary(*report.status) : QString()})
        .join(' ');
}

void writeMetrics(const QString& path, const RunReport& report) {
    constexpr qint64 longest = 1 << 20;
    // First, since it refuses a pipe, which reading would wait on.
    FileWriter writer(path, Audience::Everyone);
    QFile former(path);
    writer.write(
        metricsText(report.status, report.run, former.open(QIODevice::ReadOnly) ? former.read(longest) : QByteArray()));
    former.close();
    writer.commit();
}

} // namespace

QStringList announceRun(const Context& context, const RunReport& report) {
    const Configuration& configuration = context.configuration();
    QStringList troubles;
    try {
        if (!configuration.reconcile.metricsFile.isEmpty()) {
            writeMetrics(configuration.reconcile.metricsFile, report);
        }
    } catch (const Failure& failure) {
        troubles.append(failure.message);
    }
    if (!configuration.reconcile.alertWebhook.isEmpty() && isNews(report)) {
        troubles.append(postAlert(context, alertMessage(report)));
    }
    return distinct(troubles);
}

} // namespace readerdesk::workflows
