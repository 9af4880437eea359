#include "models/wording/pipeline/health_text.h"

#include "models/core/text.h"
#include "models/wording/phrases.h"
#include "models/wording/pipeline/health_steps.h"
#include "models/wording/pipeline/probe_text.h"
#include "models/wording/pipeline/sight_text.h"
#include "models/wording/session/account_text.h"
#include "models/wording/times.h"

namespace readerdesk {
namespace {

QString healthTitle(const Health& health) {
    if (health.suspect == Suspect::Mended) {
        return Tr::tr("A ping gets through, and the last hour's events are still missing");
    }
    const qint64 problems = health.count(CheckResult::Problem);
    const qint64 doubts = health.count(CheckResult::Warning) + health.count(CheckResult::NotChecked);
    if (!health.isWorking() || problems + doubts == 0) {
        return labelOf(health.state);
    }
    return (health.state == HealthState::Quiet ? Tr::tr("A quiet hour, but %1")
                                               : Tr::tr("Healthy in the last hour, but %1"))
        .arg(problems > 0 ? Tr::tr("%Ln checks found problems", nullptr, problems)
                          : Tr::tr("%Ln checks need a look", nullptr, doubts));
}

QString missingShareText(const HealthFacts& facts) {
    const HourOfEvents& hour = *facts.lastHour;
    if (!hasFullLog(facts.site)) {
        return Tr::tr("Of the %1 due in the last hour, Stripe has not delivered %2.")
            .arg(Tr::tr("%Ln events", nullptr, hour.forUs() - hour.inFlight), numberText(hour.missing));
    }
    return Tr::tr("Of the events that were due in the last hour, the site has %1 and lacks %2.")
        .arg(numberText(hour.recorded), numberText(hour.missing));
}

QString refusalInference(const Vocabulary& site) {
    const OnFailure onFailure = site.traits.onFailure;
    if (!hasFullLog(site) && (onFailure == OnFailure::Retried || onFailure == OnFailure::Unknown)) {
        return Tr::tr("The site refuses them, or fails on them. Stripe's API shows no delivery attempts, so the two "
                      "look alike from here.");
    }
    return Tr::tr("The site refuses them. Stripe's API shows no delivery attempts, and a refusal leaves no event in "
                  "the site's tables, so this is not proved.");
}

HealthText describeLoss(const Health& health, Zone zone) {
    const HealthFacts& facts = health.facts;
    const QString share = missingShareText(facts);
    const QString probed = share + ' ' + probeText(*facts.probe, facts.site.traits);
    switch (health.suspect) {
    case Suspect::Mended:
        return {.evidence = share + ' ' + pingText(*facts.lastPing, zone),
                .inference = Tr::tr("The cause is mended, since that ping came after the last lost event. Nothing was "
                                    "stored of the lost ones, so only Stripe can replay them."),
                .steps = replaySteps(facts.site)};
    case Suspect::Unsubscribed:
        return {.evidence = share + ' ' + Tr::tr("Most of those are of types that the endpoint is not subscribed to."),
                .inference = Tr::tr("Stripe never sent them."),
                .steps = replaySteps(facts.site)};
    case Suspect::Unreachable:
        return {.evidence = probed,
                .inference = Tr::tr("Stripe cannot reach it either, going by this machine's probe. The dashboard lists "
                                    "the delivery attempts, which the API does not."),
                .steps = routeSteps() + recoverySteps(facts.site)};
    case Suspect::Intermediary:
        return {.evidence = probed + ' ' + Tr::tr("Stripe has no delivery of them outstanding."),
                .inference = Tr::tr("Something else answers Stripe in the site's place, or the endpoint was off when "
                                    "they were made. After a refusal Stripe would still be retrying."),
                .steps =
                    QStringList{Tr::tr("Read the delivery attempts and their replies in Stripe's dashboard."),
                                Tr::tr("Look for a bot filter, a proxy or another deployment in front of the site.")} +
                    recoverySteps(facts.site)};
    case Suspect::Clock:
        return {.evidence = probed + ' ' + Tr::tr("Its clock is %1.").arg(clockOffsetText(*facts.clocks.endpoint)),
                .inference = refusalInference(facts.site),
                .steps = QStringList{searchLogStep(facts.site.words),
                                     Tr::tr("Likeliest: the site's clock is off, as the probe's reply hints. Check it "
                                            "on the site's own machine, and set it right."),
                                     Tr::tr("Otherwise look for a secret rotated on one side, a proxy that rewrites "
                                            "the body, or a very old delivery.")} +
                         recoverySteps(facts.site)};
    case Suspect::None:
    case Suspect::Secret: break;
    }
    return {.evidence = probed,
            .inference = refusalInference(facts.site),
            .steps = QStringList{searchLogStep(facts.site.words), rotatedSecretStep(facts.site.words),
                                 Tr::tr("Otherwise look for a clock over 300 seconds off, a proxy that rewrites the "
                                        "body, or a very old delivery.")} +
                     recoverySteps(facts.site)};
}

HealthText describeDisabled(const HealthFacts& facts) {
    if (!facts.endpoint->replacedBy.isEmpty()) {
        return {.evidence = replacedEndpointText(*facts.endpoint),
                .inference = Tr::tr("It was replaced, as for a new API version, so the site may be getting its events. "
                                    "Readerdesk still checks and resends to the old one. Do not enable that again."),
                .steps = {moveToEndpointStep(*facts.endpoint),
                          Tr::tr("Check that the site has the new endpoint's signing secret, and check again.")}};
    }
    return {.evidence = Tr::tr("Stripe has the endpoint %1 as disabled, so it sends nothing.").arg(facts.endpoint->id),
            .steps = QStringList{Tr::tr(
                         "Enable the endpoint in Stripe's dashboard, and find out who or what disabled it.")} +
                     routeSteps() + recoverySteps(facts.site)};
}

HealthText describeUnconfigured(const HealthFacts& facts) {
    const Vocabulary& site = facts.site;
    const int status = facts.probe->status;
    const QString give =
        site.words.secretSetting.isEmpty()
            ? Tr::tr("Give the site the endpoint's signing secret.")
            : Tr::tr("Give the site the endpoint's signing secret, in %1.").arg(site.words.secretSetting);
    const QString check =
        site.traits.unsignedAnswers.isEmpty()
            ? Tr::tr("Check again: the probe should now be refused.")
            : Tr::tr("Check again: the probe should now get %1.").arg(site.traits.unsignedAnswers.first());
    return {.evidence = probeText(*facts.probe, site.traits),
            .inference =
                (status >= 500 ? Tr::tr("The secret is missing. A proxy with nothing behind it can answer %1 too.")
                               : Tr::tr("The secret is missing. Something in front of the site can answer %1 too."))
                    .arg(status),
            .steps = QStringList{give, check} + recoverySteps(site)};
}

HealthText describeNotActing(const HealthFacts& facts) {
    const QString judged = hasFullLog(facts.site) ? Tr::tr("%Ln rows", nullptr, facts.judged())
                                                  : Tr::tr("%Ln subscription events", nullptr, facts.judged());
    return {.evidence = Tr::tr("Events arrive, but %1 of the last hour's %2 had no effect. The fault is in handling, "
                               "not in delivery.")
                            .arg(numberText(facts.withoutEffect()), judged),
            .steps = notActingSteps(facts.site)};
}

HealthText describeUnverified(const HealthFacts& facts) {
    return {.evidence = Tr::tr("Stripe's events could not be listed, so a lost one would not show here. %1")
                            .arg(facts.stripeTrouble),
            .steps = QStringList{Tr::tr("Check again once Stripe answers. Until then, its dashboard lists the "
                                        "endpoint's delivery attempts.")} +
                     strayEventSteps(facts)};
}

HealthText describeWorking(const HealthFacts& facts, Zone zone) {
    const HourOfEvents& hour = *facts.lastHour;
    HealthText text{.steps = strayEventSteps(facts)};
    if (hour.recorded + hour.unlogged > 0) {
        const QString whole = hasFullLog(facts.site)
                                  ? Tr::tr("The site has every event that was due in the last hour.")
                                  : Tr::tr("No event that was due in the last hour is known to be undelivered.");
        text.evidence = hour.missing == 0 ? whole : missingShareText(facts);
        return text;
    }
    text.evidence = hour.forUs() == 0
                        ? Tr::tr("Stripe made no event for us in the last hour, so none was due.")
                        : Tr::tr("The last hour's events are all under 5 minutes old, and none has arrived yet.");
    if (facts.lastPing && facts.now - facts.lastPing->receivedAt < 1h) {
        text.evidence += ' ' + pingText(*facts.lastPing, zone);
    } else if (facts.probeReachedSite()) {
        text.inference = joinedSentences({Tr::tr("A delivery would work, going by the endpoint's settings."),
                                          hasFullLog(facts.site) ? Tr::tr("A ping would prove it.") : QString()});
    } else if (!hasFullLog(facts.site)) {
        text.steps.prepend(Tr::tr("Nothing shows that a delivery would work. Look at the endpoint's latest deliveries "
                                  "in Stripe's dashboard."));
    } else {
        text.steps.prepend(Tr::tr("Nothing shows that a delivery would work. Watch for a ping, and send the endpoint "
                                  "one from Stripe."));
    }
    return text;
}

HealthText describeHealthState(const Health& health, Zone zone) {
    const HealthFacts& facts = health.facts;
    switch (health.state) {
    case HealthState::NotDelivering:
        return facts.endpoint->enabled ? describeLoss(health, zone) : describeDisabled(facts);
    case HealthState::Unconfigured: return describeUnconfigured(facts);
    case HealthState::Refusing: return describeLoss(health, zone);
    case HealthState::NotActing: return describeNotActing(facts);
    case HealthState::Unverified: return describeUnverified(facts);
    case HealthState::Quiet:
    case HealthState::Healthy: break;
    }
    return describeWorking(facts, zone);
}

} // namespace

HealthText describeHealth(const Health& health, Zone zone) {
    HealthText text = describeHealthState(health, zone);
    text.title = healthTitle(health);
    const bool standingComeFirst = health.isWorking() || health.suspect == Suspect::Unsubscribed;
    text.steps = standingComeFirst ? standingSteps(health) + text.steps : text.steps + standingSteps(health);
    return text;
}

QString pingWatchText(const std::optional<Ping>& ping, Duration waited, Zone zone) {
    return ping ? pingText(*ping, zone)
                : Tr::tr("No ping arrived in %1. If one was sent, the site refused it or it never got there.")
                      .arg(durationText(waited));
}

} // namespace readerdesk
