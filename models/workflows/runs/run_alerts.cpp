#include "models/workflows/runs/run_alerts.h"

#include "models/core/files.h"
#include "models/core/parallel.h"
#include "models/wording/reader/masking.h"
#include "models/wording/runs/metrics.h"
#include "models/wording/runs/run_text.h"

#include <QJsonDocument>

namespace readerdesk::workflows {
namespace {

constexpr int alertAttempts = 3;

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
QString alertMessage(const RunReport& report, const QString& environment) {
    QString text =
        distinct({environment.isEmpty() ? Tr::tr("Readerdesk:") : Tr::tr("Readerdesk (%1):").arg(environment),
                  report.failure ? Tr::tr("A reconciliation run stopped early. %1").arg(publicReason(*report.failure))
                                 : QString(),
                  report.status ? statusSummary(*report.status) : QString()})
            .join(' ');
    // These three are markup to Slack.
    return text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
}

/// Gives why it was not taken. The address is a secret, so the answer never holds it.
QString postAlert(const Context& context, const QString& message) {
    const net::HttpRequest request{.url = QUrl(context.configuration().reconcile.alertWebhook),
                                   .headers = {{"Content-Type", "application/json"}},
                                   .body = QJsonDocument(QJsonObject{{"text", message}}).toJson(),
                                   .timeout = 5s};
    int status = 0;
    for (int attempt = 0; attempt < alertAttempts && (status == 0 || status == 429 || status >= 500); ++attempt) {
        sleepFor(attempt * 500ms, {});
        status = context.session().stripe.transport().exchange(request, {}).status;
    }
    if (status / 100 == 2) {
        return {};
    }
    return status == 0
               ? Tr::tr("The alert was not sent, because its webhook could not be reached. Check the address.")
               : Tr::tr("The alert was not sent, because its webhook answered %1. Check the address.").arg(status);
}

} // namespace

QStringList announceRun(const Context& context, const RunReport& report) {
    const Configuration& configuration = context.configuration();
    QStringList troubles;
    try {
        if (!configuration.reconcile.metricsFile.isEmpty()) {
            writeFile(configuration.reconcile.metricsFile, metricsText(report.status, report.run), Audience::Everyone);
        }
    } catch (const Failure& failure) {
        troubles.append(failure.message);
    }
    if (!configuration.reconcile.alertWebhook.isEmpty() && isNews(report)) {
        troubles.append(postAlert(context, alertMessage(report, configuration.environment)));
    }
    return distinct(troubles);
}

} // namespace readerdesk::workflows
