#include "models/wording/pipeline/health_check_text.h"

#include "models/core/text.h"
#include "models/wording/phrases.h"
#include "models/wording/pipeline/price_text.h"
#include "models/wording/pipeline/probe_text.h"
#include "models/wording/pipeline/sight_text.h"
#include "models/wording/times.h"

#include <QUrl>

namespace readerdesk {
namespace {

QString notCheckedText(const QString& why) {
    return Tr::tr("This could not be checked. %1").arg(why);
}

QString noEndpointText() {
    return notCheckedText(Tr::tr("Stripe did not give the endpoint's settings."));
}

QString latestOneText(MaybeInstant latest, Instant now) {
    return latest ? Tr::tr("The latest was %1 ago.").arg(durationText(now - *latest))
                  : Tr::tr("There has never been one.");
}

QString arrivalsCheckText(const HealthFacts& facts) {
    const std::optional<HourOfEvents>& hour = facts.lastHour;
    QString listed = hour ? Tr::tr("Stripe made %1 for us: %2, %3 missing, %4 in flight.")
                                .arg(Tr::tr("%Ln events", nullptr, hour->forUs()),
                                     arrivalCountsText(hour->recorded, hour->unlogged, facts.site),
                                     numberText(hour->missing), numberText(hour->inFlight))
                          : Tr::tr("Stripe's events could not be listed. %1").arg(facts.stripeTrouble);
    if (!hasFullLog(facts.site)) {
        return listed;
    }
    return joinedSentences({listed, Tr::tr("The site stored %Ln rows.", nullptr, facts.counts.arrivals),
                            latestOneText(facts.counts.lastArrival, facts.now)});
}

QString probeCheckText(const HealthFacts& facts, CheckResult result) {
    const bool stopped = result == CheckResult::Warning && facts.probe->status / 100 != 2;
    return joinedSentences(
        {probeText(*facts.probe, facts.site.traits),
         stopped ? Tr::tr("A firewall that admits only Stripe would explain that too.") : QString()});
}

QString endpointCheckText(const Endpoint& endpoint) {
    // An endpoint's address can hold a password or a token.
    return (endpoint.enabled ? Tr::tr("%1 is enabled in %2, at %3") : Tr::tr("%1 is disabled in %2, at %3"))
        .arg(endpoint.id, endpoint.livemode ? Tr::tr("live mode") : Tr::tr("test mode"),
             QUrl(endpoint.url).toString(QUrl::RemoveUserInfo | QUrl::RemoveQuery));
}

QString eventTypesCheckText(const QStringList& lacking) {
    return lacking.isEmpty()
               ? Tr::tr("The endpoint is subscribed to every type that the site needs.")
               : Tr::tr("The endpoint is not subscribed to %1, which the site needs.").arg(lacking.join(", "));
}

QString pingCheckText(const std::optional<Ping>& ping, CheckResult result, Zone zone) {
    if (!ping) {
        return Tr::tr("None has arrived in %1.").arg(durationText(Ping::memory));
    }
    return joinedSentences(
        {pingText(*ping, zone), result == CheckResult::Note ? Tr::tr("Events have been lost since.") : QString()});
}

QString clocksCheckText(const ClockOffsets& clocks, CheckResult result) {
    if (result == CheckResult::NotChecked) {
        return notCheckedText(Tr::tr("No reply from Stripe gave its time."));
    }
    if (result == CheckResult::Fine && clocks.endpoint && clocks.database) {
        return Tr::tr("The endpoint's and the database's are %1. This is only a hint: neither need be the site's own.")
            .arg(clockOffsetText({}));
    }
    return joinedSentences(
        {clocks.endpoint ? Tr::tr("The endpoint's clock is %1.").arg(clockOffsetText(*clocks.endpoint))
                         : Tr::tr("The endpoint gave no time."),
         clocks.database ? Tr::tr("The database's is %1.").arg(clockOffsetText(*clocks.database)) : QString(),
         result == CheckResult::Warning
             ? Tr::tr("The site refuses events once its own clock is %1 seconds off. This is only a hint: a proxy may "
                      "have answered, and the database may be on another machine.")
                   .arg(signatureTolerance.count())
             : Tr::tr("This is only a hint: neither need be the site's own.")});
}

QString apiVersionCheckText(const HealthFacts& facts, CheckResult result) {
    const QString version = deliveredApiVersion(facts);
    if (version.isEmpty()) {
        return facts.endpoint ? Tr::tr("The endpoint follows the account's default, which could not be seen.")
                              : noEndpointText();
    }
    const QString shape = facts.site.traits.periodFrom == PeriodFrom::Items
                              ? Tr::tr("The site reads only the shape from %1 on.")
                              : Tr::tr("The site reads the shape from before %1.");
    const bool pinned = facts.endpoint && !facts.endpoint->apiVersion.isEmpty();
    return joinedSentences(
        {facts.endpoint && !pinned ? Tr::tr("The endpoint follows the account's default.") : QString(),
         (pinned ? Tr::tr("The endpoint uses %1.") : Tr::tr("The latest payload was in %1.")).arg(version),
         result == CheckResult::Warning ? shape.arg(firstVersionWithItemPeriods) : QString()});
}

QString effectCheckText(const HealthFacts& facts) {
    if (hasFullLog(facts.site)) {
        return facts.judged() == 0
                   ? Tr::tr("Nothing that the site acts on arrived in the last hour.")
                   : Tr::tr("Of the last hour's %1 that the site acts on, %2 had no effect.")
                         .arg(Tr::tr("%Ln rows", nullptr, facts.judged()), numberText(facts.withoutEffect()));
    }
    if (!facts.lastHour) {
        return notCheckedText(Tr::tr("It needs Stripe's events."));
    }
    if (facts.judged() == 0) {
        return Tr::tr("No reader's subscription event of the last hour could be set against their rows.");
    }
    return Tr::tr("The last hour brought %1. The site's rows lack the effect of %2.")
        .arg(Tr::tr("%Ln subscription events", nullptr, facts.judged()),
             facts.withoutEffect() == 0 ? Tr::tr("none") : numberText(facts.withoutEffect()));
}

QString outcomesCheckText(const OutcomeCounts& day, const Vocabulary& site) {
    if (!hasFullLog(site)) {
        return Tr::tr("The site left %Ln events unfinished.", nullptr, day.failed + day.unprocessed);
    }
    return Tr::tr("%1: %2 handled, %3 ignored, %4 failed, %5 unprocessed.")
        .arg(Tr::tr("%Ln rows", nullptr, day.total()), numberText(day.handled), numberText(day.ignored),
             numberText(day.failed), numberText(day.unprocessed));
}

QString outboxCheckText(const PipelineCounts& counts, Instant now) {
    return joinedSentences(
        {Tr::tr("The site emitted %Ln rows for webhooks in the last 24 hours.", nullptr, counts.outboxRows),
         latestOneText(counts.lastOutboxRow, now),
         counts.handledWithoutOutbox > 0
             ? Tr::tr("%Ln events are marked handled and have none.", nullptr, counts.handledWithoutOutbox)
             : QString()});
}

QString periodsCheckText(const PipelineCounts& counts, const Traits& traits) {
    if (counts.nullPeriods == 0) {
        return Tr::tr("No live subscription lacks its period.");
    }
    return joinedSentences(
        {Tr::tr("The period is null in %1 of %2.")
             .arg(numberText(counts.nullPeriods), Tr::tr("%Ln live subscriptions", nullptr, counts.liveSubscriptions)),
         traits.periodFrom == PeriodFrom::TopLevel
             ? Tr::tr(
                   "The site stores that under Stripe's API versions from %1, and such a row never lapses by its date.")
                   .arg(firstVersionWithItemPeriods)
             : Tr::tr("A lost renewal does not show in such a row.")});
}

QString sightCheckText(const Vocabulary& site) {
    if (!site.unreadable.isEmpty()) {
        return joinedSentences({unreadableText(site), missingRuleText(site)});
    }
    return joinedSentences({noFullLogText(site), missingRuleText(site), whereFailuresShowText(site),
                            Tr::tr("A ping cannot be seen here.")});
}

QString runsCheckText(const HealthFacts& facts, Zone zone) {
    if (!facts.runs) {
        return notCheckedText(
            Tr::tr("Readerdesk's ledger cannot be read: this login has no role, or the schema is of another version."));
    }
    QStringList kept;
    if (facts.runs->links > 0) {
        kept.append(Tr::tr("%Ln linked customers", nullptr, facts.runs->links));
    }
    if (facts.runs->openRepairs > 0) {
        kept.append(Tr::tr("%Ln repairs that a late event can undo", nullptr, facts.runs->openRepairs));
    }
    if (const qint64 led = countLedByUnplannedPrice(facts.prices); led > 0) {
        kept.append(Tr::tr("%Ln subscriptions whose first item has no plan", nullptr, led));
    }
    if (facts.runs->courtesies > 0) {
        kept.append(Tr::tr("%Ln courtesies that are to end", nullptr, facts.runs->courtesies));
    }
    const MaybeInstant last = facts.runs->lastRun;
    return joinedSentences({last ? Tr::tr("A run over many last completed on %1.").arg(zonedMomentText(*last, zone))
                                 : Tr::tr("No run over many has completed."),
                            kept.isEmpty()
                                ? Tr::tr("No link or courtesy depends on one.")
                                : Tr::tr("Only a run looks after %1, so one is needed at least every %2.")
                                      .arg(kept.join(Tr::tr(" and ")), durationText(longestTimeBetweenRuns))});
}

QString healthCheckText(const HealthCheck& check, const Health& health, Zone zone) {
    const HealthFacts& facts = health.facts;
    switch (check.kind) {
    case CheckKind::Arrivals: return arrivalsCheckText(facts);
    case CheckKind::Probe: return facts.probe ? probeCheckText(facts, check.result) : noEndpointText();
    case CheckKind::Endpoint: return facts.endpoint ? endpointCheckText(*facts.endpoint) : noEndpointText();
    case CheckKind::Account:
        return Tr::tr("The site's latest subscription event came from the connected account %1. Readerdesk asks "
                      "another, so it sees neither those events nor their subscriptions.")
            .arg(facts.otherAccount);
    case CheckKind::EventTypes: return facts.endpoint ? eventTypesCheckText(health.typesLacking) : noEndpointText();
    case CheckKind::Ping: return pingCheckText(facts.lastPing, check.result, zone);
    case CheckKind::Clocks: return clocksCheckText(facts.clocks, check.result);
    case CheckKind::ApiVersion: return apiVersionCheckText(facts, check.result);
    case CheckKind::Effect: return effectCheckText(facts);
    case CheckKind::Outcomes: return outcomesCheckText(facts.counts.lastDay, facts.site);
    case CheckKind::Outbox: return outboxCheckText(facts.counts, facts.now);
    case CheckKind::Periods: return periodsCheckText(facts.counts, facts.site.traits);
    case CheckKind::PaidPrices: return paidPricesCheckText(facts.prices, check.result);
    case CheckKind::UnsoldPrices: return unsoldPricesCheckText(facts.prices, check.result);
    case CheckKind::Runs: return runsCheckText(facts, zone);
    case CheckKind::Sight: return sightCheckText(facts.site);
    case CheckKind::Rule: return facts.site.words.ruleAdvice;
    }
    return {};
}

} // namespace

QList<CheckLine> checkLines(const Health& health, Zone zone) {
    QList<CheckLine> lines;
    for (const HealthCheck& check : health.checks) {
        lines.append({check, healthCheckText(check, health, zone)});
    }
    return lines;
}

} // namespace readerdesk
