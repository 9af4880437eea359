#include "models/wording/pipeline/health_check_text.h"

#include "models/core/text.h"
#include "models/wording/phrases.h"
#include "models/wording/times.h"

#include <QUrl>

namespace readerdesk {
namespace {

QString checkSentences(QStringList sentences) {
    sentences.removeAll(QString());
    return sentences.join(' ');
}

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
    return checkSentences({hour ? Tr::tr("Stripe made %1 for us: %2 recorded, %3 missing, %4 in flight.")
                                      .arg(Tr::tr("%Ln events", nullptr, hour->forUs()), numberText(hour->recorded),
                                           numberText(hour->missing), numberText(hour->inFlight))
                                : Tr::tr("Stripe's events could not be listed. %1").arg(facts.stripeTrouble),
                           Tr::tr("The site stored %Ln rows.", nullptr, facts.counts.arrivals),
                           latestOneText(facts.counts.lastArrival, facts.now)});
}

QString probeCheckText(const Probe& probe, CheckResult result) {
    return checkSentences({probeText(probe), result == CheckResult::Warning
                                                 ? Tr::tr("A firewall that admits only Stripe would explain that too.")
                                                 : QString()});
}

QString endpointCheckText(const Endpoint& endpoint) {
    // An endpoint's address can hold a password or a token.
    return (endpoint.enabled ? Tr::tr("%1 is enabled in %2, at %3") : Tr::tr("%1 is disabled in %2, at %3"))
        .arg(endpoint.id, endpoint.livemode ? Tr::tr("live mode") : Tr::tr("test mode"),
             QUrl(endpoint.url).toString(QUrl::RemoveUserInfo | QUrl::RemoveQuery));
}

QString eventTypesCheckText(const QStringList& lacking) {
    return lacking.isEmpty()
               ? Tr::tr("The endpoint is subscribed to every type that the site acts on.")
               : Tr::tr("The endpoint is not subscribed to %1, which the site acts on.").arg(lacking.join(", "));
}

QString pingCheckText(const std::optional<Ping>& ping, CheckResult result, Zone zone) {
    if (!ping) {
        return Tr::tr("None has arrived in %1.").arg(durationText(Ping::memory));
    }
    return checkSentences(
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
    return checkSentences(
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
        return facts.endpoint ? Tr::tr("The endpoint follows the account's default, and no stored payload names it.")
                              : noEndpointText();
    }
    const bool pinned = facts.endpoint && !facts.endpoint->apiVersion.isEmpty();
    return checkSentences(
        {facts.endpoint && !pinned ? Tr::tr("The endpoint follows the account's default.") : QString(),
         (pinned ? Tr::tr("The endpoint uses %1.") : Tr::tr("The latest payload was in %1.")).arg(version),
         result == CheckResult::Warning
             ? Tr::tr("The site reads the shape from before %1.").arg(firstVersionWithItemPeriods)
             : QString()});
}

QString effectCheckText(const PipelineCounts& counts) {
    if (counts.actedOn == 0) {
        return Tr::tr("Nothing that the site acts on arrived in the last hour.");
    }
    return Tr::tr("Of the last hour's %1 that the site acts on, %2 had no effect.")
        .arg(Tr::tr("%Ln rows", nullptr, counts.actedOn), numberText(counts.noEffect));
}

QString outcomesCheckText(const OutcomeCounts& day) {
    return Tr::tr("%1: %2 handled, %3 ignored, %4 failed, %5 unprocessed.")
        .arg(Tr::tr("%Ln rows", nullptr, day.total()), numberText(day.handled), numberText(day.ignored),
             numberText(day.failed), numberText(day.unprocessed));
}

QString outboxCheckText(const PipelineCounts& counts, Instant now) {
    return checkSentences(
        {Tr::tr("The site emitted %Ln rows for webhooks in the last 24 hours.", nullptr, counts.outboxRows),
         latestOneText(counts.lastOutboxRow, now),
         counts.handledWithoutOutbox > 0
             ? Tr::tr("%Ln events are marked handled and have none.", nullptr, counts.handledWithoutOutbox)
             : QString()});
}

QString periodsCheckText(const PipelineCounts& counts) {
    if (counts.nullPeriods == 0) {
        return Tr::tr("No live subscription lacks its period.");
    }
    return Tr::tr("The period is null in %1 of %2. The site stores that under Stripe's API versions from %3, and such "
                  "a row never lapses by its date.")
        .arg(numberText(counts.nullPeriods), Tr::tr("%Ln live subscriptions", nullptr, counts.liveSubscriptions),
             firstVersionWithItemPeriods);
}

/// What the survey of prices left out, or nothing.
QString surveyGapsText(const PriceSurvey& survey) {
    const QList<UnplannedPrice> uncounted = survey.uncounted();
    return checkSentences(
        {uncounted.isEmpty()
             ? QString()
             : Tr::tr("No plan has %1, and who pays could not be checked.").arg(priceIdsText(uncounted)),
         survey.whyUnlisted.isEmpty() ? QString() : Tr::tr("Stripe's list of prices could not be checked."),
         distinct({survey.whyUncounted, survey.whyUnlisted}).join(' ')});
}

QString paidPricesCheckText(const PriceSurvey& survey, CheckResult result) {
    if (result == CheckResult::Fine) {
        return Tr::tr("No reader was found to pay for a subscription that has no plan.");
    }
    QStringList sentences;
    for (const UnplannedPrice& price : survey.paid()) {
        const QString payers = Tr::tr("%Ln live subscriptions", nullptr, price.unserved);
        sentences.append((price.more ? Tr::tr("No plan has %1, the price of at least %2.")
                                     : Tr::tr("No plan has %1, the price of %2."))
                             .arg(price.id, payers));
    }
    return checkSentences(sentences << surveyGapsText(survey));
}

QString unsoldPricesCheckText(const PriceSurvey& survey, CheckResult result) {
    if (result == CheckResult::Fine) {
        return survey.paid().isEmpty() ? Tr::tr("Our products offer no new price that lacks a plan.")
                                       : Tr::tr("Our products have no further price that lacks a plan.");
    }
    const QList<UnplannedPrice> unsold = survey.unsold();
    return checkSentences({unsold.isEmpty() ? QString()
                                            : Tr::tr("On sale for our products, with no plan and no subscriber yet: "
                                                     "%1. A buyer would get no access.")
                                                  .arg(priceIdsText(unsold)),
                           surveyGapsText(survey)});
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
    if (const qint64 led = countLedByUnplannedPrice(facts.prices); led > 0) {
        kept.append(Tr::tr("%Ln subscriptions whose first item has no plan", nullptr, led));
    }
    const MaybeInstant last = facts.runs->lastRun;
    return checkSentences({last ? Tr::tr("A run over many last completed on %1.").arg(zonedMomentText(*last, zone))
                                : Tr::tr("No run over many has completed."),
                           kept.isEmpty()
                               ? Tr::tr("No link depends on one.")
                               : Tr::tr("The site ignores the events of %1, so one is needed at least every %2.")
                                     .arg(kept.join(Tr::tr(" and ")), durationText(longestTimeBetweenRuns))});
}

QString healthCheckText(const HealthCheck& check, const Health& health, Zone zone) {
    const HealthFacts& facts = health.facts;
    switch (check.kind) {
    case CheckKind::Arrivals: return arrivalsCheckText(facts);
    case CheckKind::Probe: return facts.probe ? probeCheckText(*facts.probe, check.result) : noEndpointText();
    case CheckKind::Endpoint: return facts.endpoint ? endpointCheckText(*facts.endpoint) : noEndpointText();
    case CheckKind::EventTypes: return facts.endpoint ? eventTypesCheckText(health.typesLacking) : noEndpointText();
    case CheckKind::Ping: return pingCheckText(facts.lastPing, check.result, zone);
    case CheckKind::Clocks: return clocksCheckText(facts.clocks, check.result);
    case CheckKind::ApiVersion: return apiVersionCheckText(facts, check.result);
    case CheckKind::Effect: return effectCheckText(facts.counts);
    case CheckKind::Outcomes: return outcomesCheckText(facts.counts.lastDay);
    case CheckKind::Outbox: return outboxCheckText(facts.counts, facts.now);
    case CheckKind::Periods: return periodsCheckText(facts.counts);
    case CheckKind::PaidPrices: return paidPricesCheckText(facts.prices, check.result);
    case CheckKind::UnsoldPrices: return unsoldPricesCheckText(facts.prices, check.result);
    case CheckKind::Runs: return runsCheckText(facts, zone);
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

QString probeText(const Probe& probe) {
    switch (probe.status) {
    case 0: return Tr::tr("The endpoint did not answer this machine (%1).").arg(probe.problem);
    case Probe::refused: return Tr::tr("The endpoint answered 400: it is up, and has a signing secret.");
    case Probe::noSecret: return Tr::tr("The endpoint answered 503: the site says so when it has no signing secret.");
    default:
        return Tr::tr("The endpoint answered %1 where the site answers 400: a wrong path, port or redirect.")
            .arg(probe.status);
    }
}

QString pingText(const Ping& ping, Zone zone) {
    const QString at = zonedMomentText(ping.receivedAt, zone);
    switch (ping.outcome) {
    case Outcome::Handled: return Tr::tr("A ping arrived on %1, and the site accepted and handled it.").arg(at);
    case Outcome::Ignored:
        return Tr::tr("A ping arrived on %1, and the site accepted it (ignored: %2).").arg(at, ping.reason);
    case Outcome::Failed: return Tr::tr("A ping arrived on %1, and the site failed on it: %2").arg(at, ping.reason);
    case Outcome::Unprocessed: break;
    }
    return Tr::tr("A ping arrived on %1, and the site stored it and has not finished with it.").arg(at);
}

QString clockOffsetText(Duration offset) {
    if (!isOffBy(offset, notableSkew)) {
        return Tr::tr("within %1 of Stripe's").arg(durationText(notableSkew));
    }
    const QString amount =
        durationText(isOffBy(offset, 90s) ? std::chrono::round<std::chrono::minutes>(offset) : offset);
    return (offset > 0s ? Tr::tr("about %1 ahead of Stripe's") : Tr::tr("about %1 behind Stripe's")).arg(amount);
}

QString priceIdsText(const QList<UnplannedPrice>& prices) {
    constexpr qsizetype mostNamed = 10;
    QStringList ids;
    for (const UnplannedPrice& price : prices.mid(0, mostNamed)) {
        ids.append(price.id);
    }
    return prices.size() > mostNamed
               ? Tr::tr("%1 and %2 more").arg(ids.join(", "), numberText(prices.size() - mostNamed))
               : ids.join(", ");
}

} // namespace readerdesk
