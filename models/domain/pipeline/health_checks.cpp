#include "models/domain/pipeline/health_checks.h"

#include "models/wording/phrases.h"
#include "models/wording/times.h"

#include <QUrl>

namespace readerdesk {
namespace {

/// From this version on, a subscription's period is on its items, where billing does not look.
constexpr auto firstVersionWithItemPeriods = "2025-03-31";

QString latestText(MaybeInstant latest, Instant now) {
    return latest ? Tr::tr("The latest was %1 ago.").arg(durationText(now - *latest))
                  : Tr::tr("There has never been one.");
}

HealthCheck arrivalsCheck(const HealthFacts& facts) {
    const Audit& hour = facts.lastHour;
    const qint64 forUs = hour.providerTotal - hour.notSubscribed;
    const Tone someMissing = mostAreMissing(hour) ? Tone::Problem : Tone::Warning;
    return {"arrivals", Tr::tr("Last hour"),
            !hour.missing.isEmpty() ? someMissing
            : hour.recorded > 0     ? Tone::Good
                                    : Tone::Neutral,
            Tr::tr("Stripe made %1 for us: %2 recorded, %3 missing, %4 in flight. Billing stored %5. %6")
                .arg(counted(forUs, Tr::tr("%1 event"), Tr::tr("%1 events")), numberText(hour.recorded),
                     numberText(hour.missing.size()), numberText(hour.inFlight),
                     counted(facts.counts.arrivals, Tr::tr("%1 row"), Tr::tr("%1 rows")),
                     latestText(facts.counts.lastArrival, hour.now))};
}

HealthCheck probeCheck(const HealthFacts& facts) {
    HealthCheck check{"probe", Tr::tr("Unsigned probe"), Tone::Good, probeText(facts.probe)};
    if (facts.probe.status == 503 || (facts.probe.status != 400 && mostAreMissing(facts.lastHour))) {
        check.tone = Tone::Problem;
    } else if (facts.probe.status != 400) {
        check.tone = Tone::Warning;
        check.text += ' ' + Tr::tr("A firewall that admits only Stripe would explain that too.");
    }
    return check;
}

HealthCheck endpointCheck(const Endpoint& endpoint) {
    return {"endpoint", Tr::tr("Endpoint"), endpoint.enabled ? Tone::Good : Tone::Problem,
            (endpoint.enabled ? Tr::tr("%1 is enabled in %2, at %3") : Tr::tr("%1 is disabled in %2, at %3"))
                .arg(endpoint.id, endpoint.livemode ? Tr::tr("live mode") : Tr::tr("test mode"), shownUrl(endpoint))};
}

HealthCheck subscribedTypesCheck(const Endpoint& endpoint, const Vocabulary& vocabulary) {
    const QStringList lacking = typesLacking(endpoint, vocabulary);
    return {"event_types", Tr::tr("Event types"), lacking.isEmpty() ? Tone::Good : Tone::Problem,
            lacking.isEmpty()
                ? Tr::tr("The endpoint is subscribed to every type that billing acts on.")
                : Tr::tr("The endpoint is not subscribed to %1, which billing acts on.").arg(lacking.join(", "))};
}

HealthCheck apiVersionCheck(const HealthFacts& facts) {
    const QString& pinned = facts.lastHour.endpoint.apiVersion;
    const QString version = pinned.isEmpty() ? facts.counts.lastApiVersion : pinned;
    HealthCheck check{"api_version", Tr::tr("API version"), Tone::Good, Tr::tr("The endpoint uses %1.").arg(version)};
    if (version.isEmpty()) {
        check.tone = Tone::Neutral;
        check.text = Tr::tr("The endpoint follows the account's default, and no stored payload names it.");
    } else if (pinned.isEmpty()) {
        check.text = Tr::tr("The endpoint follows the account's default. The latest payload was in %1.").arg(version);
    }
    if (version >= firstVersionWithItemPeriods) {
        check.tone = Tone::Warning;
        check.text += ' ' + Tr::tr("Billing reads the shape from before %1.").arg(firstVersionWithItemPeriods);
    }
    return check;
}

HealthCheck outcomesCheck(const PipelineCounts& counts) {
    const OutcomeCounts& day = counts.lastDay;
    const Tone tone = day.failed + day.unprocessed > 0 ? Tone::Warning : day.total() > 0 ? Tone::Good : Tone::Neutral;
    return {"outcomes", Tr::tr("Last 24 hours"), tone,
            Tr::tr("%1: %2 handled, %3 ignored, %4 failed, %5 unprocessed.")
                .arg(counted(day.total(), Tr::tr("%1 row"), Tr::tr("%1 rows")), numberText(day.handled),
                     numberText(day.ignored), numberText(day.failed), numberText(day.unprocessed))};
}

HealthCheck effectCheck(const PipelineCounts& counts) {
    if (counts.actedOn == 0) {
        return {"effect", Tr::tr("Effect"), Tone::Neutral,
                Tr::tr("Nothing that billing acts on arrived in the last hour.")};
    }
    return {"effect", Tr::tr("Effect"),
            mostHadNoEffect(counts) ? Tone::Problem
            : counts.noEffect > 0   ? Tone::Warning
                                    : Tone::Good,
            Tr::tr("Of the last hour's %1 that billing acts on, %2 had no effect.")
                .arg(counted(counts.actedOn, Tr::tr("%1 row"), Tr::tr("%1 rows")), numberText(counts.noEffect))};
}

HealthCheck outboxCheck(const HealthFacts& facts) {
    const PipelineCounts& counts = facts.counts;
    HealthCheck check{"outbox", Tr::tr("Outbox"), counts.outboxRows > 0 ? Tone::Good : Tone::Neutral,
                      Tr::tr("Billing emitted %1 for webhooks in the last 24 hours. %2")
                          .arg(counted(counts.outboxRows, Tr::tr("%1 row"), Tr::tr("%1 rows")),
                               latestText(counts.lastOutboxRow, facts.lastHour.now))};
    if (counts.handledWithoutOutbox > 0) {
        check.tone = Tone::Warning;
        check.text += ' ' + counted(counts.handledWithoutOutbox, Tr::tr("%1 event is marked handled and has none."),
                                    Tr::tr("%1 events are marked handled and have none."));
    }
    return check;
}

HealthCheck periodsCheck(const PipelineCounts& counts) {
    if (counts.nullPeriods == 0) {
        return {"periods", Tr::tr("Stored periods"), Tone::Good, Tr::tr("No live subscription lacks its period.")};
    }
    return {"periods", Tr::tr("Stored periods"), Tone::Warning,
            Tr::tr("The period is null in %1 of %2. Billing stores that under Stripe's API versions from %3, and such "
                   "a row never lapses by its date.")
                .arg(numberText(counts.nullPeriods),
                     counted(counts.liveSubscriptions, Tr::tr("%1 live subscription"), Tr::tr("%1 live subscriptions")),
                     firstVersionWithItemPeriods)};
}

} // namespace

QList<HealthCheck> healthChecks(const HealthFacts& facts, const Vocabulary& vocabulary) {
    const Endpoint& endpoint = facts.lastHour.endpoint;
    return {arrivalsCheck(facts),        probeCheck(facts),
            endpointCheck(endpoint),     subscribedTypesCheck(endpoint, vocabulary),
            apiVersionCheck(facts),      effectCheck(facts.counts),
            outcomesCheck(facts.counts), outboxCheck(facts),
            periodsCheck(facts.counts)};
}

QStringList typesLacking(const Endpoint& endpoint, const Vocabulary& vocabulary) {
    QStringList lacking = vocabulary.actedOn.keys();
    lacking.removeIf([&](const QString& type) { return endpoint.subscribesTo(type); });
    lacking.sort();
    return lacking;
}

bool mostAreMissing(const Audit& audit) {
    return audit.missing.size() > audit.recorded;
}

bool mostHadNoEffect(const PipelineCounts& counts) {
    return 2 * counts.noEffect > counts.actedOn;
}

QString probeText(const Probe& probe) {
    switch (probe.status) {
    case 0: return Tr::tr("The endpoint did not answer this machine (%1).").arg(probe.problem);
    case 400: return Tr::tr("The endpoint answered 400: it is up, and has a signing secret.");
    case 503: return Tr::tr("The endpoint answered 503: billing says so when it has no signing secret.");
    default:
        return Tr::tr("The endpoint answered %1 where billing answers 400: a wrong path, port or redirect.")
            .arg(probe.status);
    }
}

QString shownUrl(const Endpoint& endpoint) {
    return QUrl(endpoint.url).toString(QUrl::RemoveUserInfo | QUrl::RemoveQuery);
}

} // namespace readerdesk
