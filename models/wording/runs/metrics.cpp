#include "models/wording/runs/metrics.h"

#include <QRegularExpression>

namespace readerdesk {
namespace {

/// `samples` are by the value of `label`, or under an empty key where there is no label.
QString gaugeText(const QString& name, const QString& help, const Tally& samples, const QString& label = {}) {
    QString text = QString("# HELP readerdesk_%1 %2\n# TYPE readerdesk_%1 gauge\n").arg(name, help);
    for (const auto& [key, value] : samples.asKeyValueRange()) {
        QString escaped = key.isEmpty() ? "unknown" : key;
        escaped.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
        const QString labels = label.isEmpty() ? QString() : QString("{%1=\"%2\"}").arg(label, escaped);
        text += QString("readerdesk_%1%2 %3\n").arg(name, labels, QString::number(value));
    }
    return text;
}

QString gaugeText(const QString& name, const QString& help, qint64 value) {
    return gaugeText(name, help, Tally{{QString(), value}});
}

QString lastCompleteGauge(qint64 recent, qint64 all) {
    return gaugeText("last_complete_run_timestamp_seconds", "When the last complete run began, or 0.",
                     {{codeOf(RunScope::Recent), recent}, {codeOf(RunScope::All), all}}, "scope");
}

QString keptGauges(const QString& former) {
    const auto seconds = [&](RunScope scope) {
        const QRegularExpression sample(
            QString(R"re(_last_complete_run_timestamp_seconds\{scope="%1"\} (\d+))re").arg(codeOf(scope)));
        return sample.match(former).captured(1).toLongLong();
    };
    return lastCompleteGauge(seconds(RunScope::Recent), seconds(RunScope::All));
}

QString statusGauges(const RepairStatus& status) {
    const auto seconds = [](MaybeInstant instant) { return instant ? toUnix(*instant) : 0; };
    return gaugeText("repairs_last_hour", "Repairs in the hour before the last run ended.", totalOf(status.repairs)) +
           gaugeText("repairs_last_hour_by_cause", "The same, by cause.", status.repairs, "cause") +
           gaugeText("alert_threshold", "Repairs in an hour that make an incident.", status.alertFrom) +
           gaugeText("alert", "1 if the repairs have reached the threshold.", status.isAlert()) +
           gaugeText("held", "Held subscriptions that wait for an engineer.", totalOf(status.waiting)) +
           gaugeText("held_by_reason", "The same, by reason.", status.waiting, "reason") +
           lastCompleteGauge(seconds(status.lastRecentRun), seconds(status.lastFullRun));
}

} // namespace

QByteArray metricsText(const std::optional<RepairStatus>& status, const RunRecord& run, const QByteArray& former) {
    const auto ofRun = [&](const QString& name, const QString& help, qint64 value) {
        return gaugeText("last_run_" + name, help, {{codeOf(run.scope), value}}, "scope");
    };
    return ((status ? statusGauges(*status) : keptGauges(QString::fromUtf8(former))) +
            ofRun("complete", "1 if the last run reached its end.", run.state == RunState::Complete) +
            ofRun("checked", "Subscriptions that it checked.", run.checked) +
            ofRun("changes", "Changes that it made.", run.changed) +
            ofRun("stripe_requests", "Requests that it made to Stripe.", run.requests))
        .toUtf8();
}

} // namespace readerdesk
