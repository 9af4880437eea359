#include "models/domain/runs/run_alert.h"

#include "models/wording/phrases.h"
#include "models/wording/times.h"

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

QString statusGauges(const RepairStatus& status) {
    const auto seconds = [](MaybeInstant instant) { return instant ? toUnix(*instant) : 0; };
    return gaugeText("repairs_last_hour", "Repairs in the hour before the last run ended.", totalOf(status.repairs)) +
           gaugeText("repairs_last_hour_by_cause", "The same, by cause.", status.repairs, "cause") +
           gaugeText("alert_threshold", "Repairs in an hour that make an incident.", status.alertFrom) +
           gaugeText("alert", "1 if the repairs have reached the threshold.", status.isAlert()) +
           gaugeText("held", "Held subscriptions that wait for an engineer.", totalOf(status.waiting)) +
           gaugeText("held_by_reason", "The same, by reason.", status.waiting, "reason") +
           gaugeText("last_complete_run_timestamp_seconds", "When the last complete run began, or 0.",
                     {{codeOf(RunScope::Recent), seconds(status.lastRecentRun)},
                      {codeOf(RunScope::All), seconds(status.lastFullRun)}},
                     "scope");
}

} // namespace

AlertLevel RepairStatus::level() const {
    if (totalOf(repairs) >= alertFrom) {
        return AlertLevel::Incident;
    }
    return totalOf(repairs) >= noticeFrom ? AlertLevel::Notice : AlertLevel::Healthy;
}

bool RepairStatus::isBraked() const {
    return waiting.contains(codeOf(HoldReason::TooManyRevocations)) ||
           waiting.contains(codeOf(HoldReason::TooManyChanges));
}

Tone RepairStatus::tone() const {
    if (isAlert() || isBraked()) {
        return Tone::Problem;
    }
    return level() == AlertLevel::Notice || !waiting.isEmpty() || fullRunIsOverdue() ? Tone::Warning : Tone::Good;
}

QString repairsHeadline(const RepairStatus& status) {
    if (status.repairs.isEmpty() && !status.lastFullRun && !status.lastRecentRun) {
        return Tr::tr("No run has been completed yet");
    }
    const QString repairs = status.repairs.isEmpty()
                                ? Tr::tr("No repairs in the last hour")
                                : counted(totalOf(status.repairs), Tr::tr("%1 repair in the last hour"),
                                          Tr::tr("%1 repairs in the last hour"));
    if (status.isAlert()) {
        return Tr::tr("Incident: %1").arg(repairs);
    }
    return status.isBraked() ? Tr::tr("A brake is holding changes back. %1").arg(repairs) : repairs;
}

QString causesText(const RepairStatus& status) {
    return status.repairs.isEmpty() ? QString() : Tr::tr("Commonest causes: %1.").arg(commonestText(status.repairs));
}

QString waitingText(const RepairStatus& status) {
    if (status.waiting.isEmpty()) {
        return {};
    }
    return counted(totalOf(status.waiting), Tr::tr("%1 held subscription waits for an engineer: %2."),
                   Tr::tr("%1 held subscriptions wait for an engineer: %2."))
        .arg(commonestText(status.waiting));
}

QString lastRunsText(const RepairStatus& status) {
    const auto age = [&](MaybeInstant began) {
        if (!began) {
            return Tr::tr("never");
        }
        return status.now - *began < 1min ? Tr::tr("just now")
                                          : Tr::tr("%1 ago").arg(durationText(status.now - *began));
    };
    return Tr::tr("Last complete run over everyone: %1. Over recent changes: %2.")
        .arg(age(status.lastFullRun), age(status.lastRecentRun));
}

QString statusSummary(const RepairStatus& status) {
    return distinct({repairsHeadline(status) + '.', causesText(status), waitingText(status), lastRunsText(status)})
        .join(' ');
}

QByteArray metricsText(const std::optional<RepairStatus>& status, const RunRecord& run) {
    const auto ofRun = [&](const QString& name, const QString& help, qint64 value) {
        return gaugeText("last_run_" + name, help, {{codeOf(run.scope), value}}, "scope");
    };
    return ((status ? statusGauges(*status) : QString()) +
            ofRun("complete", "1 if the last run reached its end.", run.state == RunState::Complete) +
            ofRun("checked", "Subscriptions that it checked.", run.checked) +
            ofRun("changes", "Changes that it made.", run.changed) +
            ofRun("stripe_requests", "Requests that it made to Stripe.", run.requests))
        .toUtf8();
}

} // namespace readerdesk
