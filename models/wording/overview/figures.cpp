#include "models/wording/overview/figures.h"

#include "models/core/text.h"
#include "models/wording/phrases.h"
#include "models/wording/pipeline/health_text.h"
#include "models/wording/pipeline/sight_text.h"
#include "models/wording/runs/run_text.h"
#include "models/wording/times.h"

namespace readerdesk {
namespace {

Figure countFigure(FigureKind kind, Instant now, qint64 count, Tone toneOfSome, const QString& detail) {
    return {kind, now, count > 0 ? toneOfSome : Tone::Good, numberText(count), detail, count};
}

std::pair<Tone, QString> deliveryWord(const Health& health) {
    switch (health.state) {
    case HealthState::NotDelivering: return {Tone::Problem, Tr::tr("Not arriving")};
    case HealthState::Unconfigured: return {Tone::Problem, Tr::tr("No secret")};
    case HealthState::Refusing: return {Tone::Problem, Tr::tr("Seem refused")};
    case HealthState::NotActing: return {Tone::Problem, Tr::tr("Not acted on")};
    case HealthState::Quiet: return {Tone::Neutral, Tr::tr("A quiet hour")};
    case HealthState::Unverified:
    case HealthState::Healthy: break;
    }
    const HourOfEvents hour = health.facts.lastHour.value_or(HourOfEvents());
    if (hour.missing > 0) {
        return {Tone::Warning, Tr::tr("Some missing")};
    }
    return hour.arrived() > 0 ? std::pair(Tone::Good, Tr::tr("Arriving"))
                              : std::pair(Tone::Neutral, Tr::tr("Not seen yet"));
}

} // namespace

Figure unseenFigure(FigureKind kind, const QString& why) {
    return {.kind = kind, .value = Tr::tr("Cannot be seen"), .detail = why};
}

Figure unreadFigure(FigureKind kind, const QString& why) {
    return {.kind = kind, .tone = Tone::Warning, .value = Tr::tr("Not checked"), .detail = why};
}

Figure deliveryFigure(const Health& health) {
    if (health.state == HealthState::Unverified) {
        return unreadFigure(FigureKind::Delivery, health.facts.stripeTrouble);
    }
    const auto [tone, word] = deliveryWord(health);
    return {.kind = FigureKind::Delivery,
            .asOf = health.facts.now,
            .tone = tone,
            .value = word,
            .detail = describeHealth(health, Zone::Utc).evidence,
            .state = codeOf(health.state)};
}

Figure parkedFigure(const ParkedQueue& queue, Instant now) {
    if (queue.site.traits.log == EventLog::None) {
        return unseenFigure(FigureKind::Parked, noRowsText(queue.site));
    }
    return countFigure(FigureKind::Parked, now, queue.rows, queue.lockedOut > 0 ? Tone::Problem : Tone::Warning,
                       queue.rows == 0 ? Tr::tr("No open row is failed, unfinished or ignored at a cost.")
                                       : Tr::tr("The site received these events and did not act on them, for %1.")
                                             .arg(Tr::tr("%Ln causes", nullptr, queue.groups.size())));
}

Figure lockedOutFigure(qint64 known, Instant now) {
    return {.kind = FigureKind::LockedOut,
            .asOf = now,
            .tone = known > 0 ? Tone::Problem : Tone::Neutral,
            .value = known > 0 ? Tr::tr("At least %1").arg(numberText(known)) : Tr::tr("None known"),
            .detail = Tr::tr("Going by parked rows and audited outages. Only a check with Stripe finds everyone."),
            .count = known,
            .atLeast = true};
}

Figure lockedOutFigure(const QList<AffectedReader>& affected, const RunRecord& run) {
    const qint64 count = std::ranges::count(affected, Harm::LockedOut, &AffectedReader::harm);
    Figure figure = lockedOutFigure(count, run.startedAt);
    figure.detail = run.scope == RunScope::All ? Tr::tr("By a check of everyone with Stripe.")
                                               : Tr::tr("By a check with Stripe of what changed in the last 7 days.");
    // Whoever was skipped or is held without a verdict may be locked out too.
    return run.scope == RunScope::All && run.skipped + run.held == 0
               ? countFigure(FigureKind::LockedOut, run.startedAt, count, Tone::Problem, figure.detail)
               : figure;
}

Figure escalationsFigure(qint64 open, MaybeInstant oldest, Instant now) {
    return countFigure(FigureKind::Escalations, now, open, Tone::Warning,
                       oldest ? Tr::tr("The oldest has waited %1.").arg(durationText(now - *oldest))
                              : Tr::tr("Nobody waits for an engineer."));
}

Figure holdsFigure(const RepairStatus& status) {
    if (status.waiting.isEmpty() && !status.lastFullRun && !status.lastRecentRun) {
        return unseenFigure(FigureKind::Holds, Tr::tr("Only a run finds what to hold, and none has completed."));
    }
    return countFigure(FigureKind::Holds, status.now, totalOf(status.waiting),
                       status.isBraked() ? Tone::Problem : Tone::Warning,
                       status.waiting.isEmpty() ? Tr::tr("No run has left anything for an engineer.")
                                                : sentenceCase(commonestText(status.waiting)) + u'.');
}

Figure lastRunFigure(const std::optional<RunRecord>& run, const RepairStatus& status) {
    Figure figure{FigureKind::LastRun, status.now, Tone::Warning, Tr::tr("None yet"),
                  Tr::tr("Schedule “readerdesk reconcile --recent” each hour, and “--all” each night.")};
    if (!run) {
        return figure;
    }
    const Duration age = status.now - run->startedAt;
    const QString when = age < 1min ? Tr::tr("Just now") : Tr::tr("%1 ago").arg(durationText(age));
    const bool complete = run->state == RunState::Complete;
    figure.state = codeOf(run->state);
    figure.value = complete ? when : labelOf(run->state);
    figure.tone = std::max({runTone(*run), status.isAlert() ? Tone::Problem : Tone::Neutral,
                            status.fullRunIsOverdue() ? Tone::Warning : Tone::Neutral});
    figure.detail =
        joinedSentences({complete ? Tr::tr("It checked %1, changed %2 and held %3.")
                                        .arg(numberText(run->checked), numberText(run->changed), numberText(run->held))
                                  : Tr::tr("It began %1.").arg(when.toLower()),
                         run->state == RunState::Failed ? run->message : QString(),
                         status.isAlert() ? repairsHeadline(status) + u'.' : QString(),
                         status.fullRunIsOverdue() ? Tr::tr("A run over everyone is overdue.") : QString()});
    return figure;
}

QString asOfText(Instant asOf, Instant now, Zone zone) {
    const QString clock = toDateTime(asOf, zone).toString("HH:mm");
    const QString time = zone == Zone::Utc ? Tr::tr("%1 UTC").arg(clock) : clock;
    return now - asOf < readingShelfLife ? Tr::tr("As of %1").arg(time)
                                         : Tr::tr("As of %1, %2 ago").arg(time, durationText(now - asOf));
}

} // namespace readerdesk
