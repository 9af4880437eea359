#include "models/wording/pipeline/health_text.h"

#include "models/core/text.h"
#include "models/wording/phrases.h"
#include "models/wording/pipeline/health_check_text.h"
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

QString missingShareText(const HourOfEvents& hour) {
    return Tr::tr("Of the events that were due in the last hour, the site has %1 and lacks %2.")
        .arg(numberText(hour.recorded), numberText(hour.missing));
}

QStringList replaySteps() {
    return {
        Tr::tr("Audit the outage and resend what is missing. Stripe retries by itself for 3 days, and resends for 30."),
        Tr::tr("Reconcile the readers of anything older, and resolve those events with a note.")};
}

QStringList recoverySteps() {
    return QStringList{Tr::tr("Prove the mend: watch for a ping, and send the endpoint one from Stripe.")} +
           replaySteps();
}

QStringList routeSteps() {
    return {Tr::tr("Check the endpoint's address and its TLS certificate."),
            Tr::tr("Check that the endpoint is this environment's, and that the site has its signing secret."),
            Tr::tr("Check that the firewall admits Stripe.")};
}

QString searchLogStep() {
    return Tr::tr(
        "Search the site's log for “stripe webhook rejected”, followed by UnverifiedSignature or MalformedEvent.");
}

QString refusalInference() {
    return Tr::tr("The site refuses them. Stripe's API shows no delivery attempts, and a refusal leaves no row. Only "
                  "the site's log proves it.");
}

HealthText describeLoss(const Health& health, Zone zone) {
    const HealthFacts& facts = health.facts;
    const QString share = missingShareText(*facts.lastHour);
    const QString probed = share + ' ' + probeText(*facts.probe);
    switch (health.suspect) {
    case Suspect::Mended:
        return {.evidence = share + ' ' + pingText(*facts.lastPing, zone),
                .inference = Tr::tr("The cause is mended, since that ping came after the last lost event. Nothing was "
                                    "stored of the lost ones, so only Stripe can replay them."),
                .steps = replaySteps()};
    case Suspect::Unsubscribed:
        return {.evidence = share + ' ' + Tr::tr("Most of those are of types that the endpoint is not subscribed to."),
                .inference = Tr::tr("Stripe never sent them."),
                .steps = replaySteps()};
    case Suspect::Unreachable:
        return {.evidence = probed,
                .inference = Tr::tr("Stripe cannot reach it either, going by this machine's probe. The dashboard lists "
                                    "the delivery attempts, which the API does not."),
                .steps = routeSteps() + recoverySteps()};
    case Suspect::Intermediary:
        return {.evidence = probed + ' ' + Tr::tr("Stripe has no delivery of them outstanding."),
                .inference = Tr::tr("Something else answers Stripe in the site's place, or the endpoint was off when "
                                    "they were made. After a refusal Stripe would still be retrying."),
                .steps =
                    QStringList{Tr::tr("Read the delivery attempts and their replies in Stripe's dashboard."),
                                Tr::tr("Look for a bot filter, a proxy or another deployment in front of the site.")} +
                    recoverySteps()};
    case Suspect::Clock:
        return {.evidence = probed + ' ' + Tr::tr("Its clock is %1.").arg(clockOffsetText(*facts.clocks.endpoint)),
                .inference = refusalInference(),
                .steps = QStringList{searchLogStep(),
                                     Tr::tr("Likeliest: the site's clock is off, as the probe's reply hints. Check it "
                                            "on the site's own machine, and set it right."),
                                     Tr::tr("Otherwise look for a secret rotated on one side, a proxy that rewrites "
                                            "the body, or a very old delivery.")} +
                         recoverySteps()};
    case Suspect::None:
    case Suspect::Secret: break;
    }
    return {.evidence = probed,
            .inference = refusalInference(),
            .steps = QStringList{searchLogStep(),
                                 Tr::tr("Likeliest: the secret was rotated on one side. List both the old and the new "
                                        "in STRIPE_WEBHOOK_SECRETS."),
                                 Tr::tr("Otherwise look for a clock over 300 seconds off, a proxy that rewrites the "
                                        "body, or a very old delivery.")} +
                     recoverySteps()};
}

HealthText describeDisabled(const Endpoint& endpoint) {
    return {.evidence = Tr::tr("Stripe has the endpoint %1 as disabled, so it sends nothing.").arg(endpoint.id),
            .steps = QStringList{Tr::tr(
                         "Enable the endpoint in Stripe's dashboard, and find out who or what disabled it.")} +
                     routeSteps() + recoverySteps()};
}

HealthText describeUnconfigured(const Probe& probe) {
    return {.evidence = probeText(probe),
            .inference = Tr::tr("The secret is missing. A proxy with nothing behind it can answer 503 too."),
            .steps = QStringList{Tr::tr("Give the site the endpoint's signing secret, in STRIPE_WEBHOOK_SECRETS."),
                                 Tr::tr("Check again: the probe should now get 400.")} +
                     recoverySteps()};
}

HealthText describeNotActing(const PipelineCounts& counts) {
    return {.evidence = Tr::tr("Events arrive, but %1 of the last hour's %2 had no effect. The fault is in handling, "
                               "not in delivery.")
                            .arg(numberText(counts.noEffect), Tr::tr("%Ln rows", nullptr, counts.actedOn)),
            .steps = {Tr::tr("Read the errors under Parked. Rows marked handled that did nothing are under Audit."),
                      Tr::tr("Fix the cause in the site."),
                      Tr::tr("Resend one event, confirm that its row moved, and check the outbox."),
                      Tr::tr("The site does not run a failed or ignored row again: reconcile those readers, then "
                             "resolve the rows with a note.")}};
}

/// For a pipeline that works as far as was seen.
QStringList strayEventSteps(const HealthFacts& facts) {
    QStringList steps;
    if ((facts.lastHour && facts.lastHour->missing > 0) || facts.counts.handledWithoutOutbox > 0) {
        steps.append(Tr::tr("Audit the last 24 hours, to see which events were lost or had no effect."));
    }
    if (facts.counts.lastDay.failed + facts.counts.lastDay.unprocessed > 0) {
        steps.append(Tr::tr("Read the errors under Parked, and reconcile the readers who are locked out."));
    }
    return steps;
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
    if (hour.recorded > 0) {
        text.evidence = hour.missing == 0 ? Tr::tr("The site has every event that was due in the last hour.")
                                          : missingShareText(hour);
        return text;
    }
    text.evidence = hour.forUs() == 0
                        ? Tr::tr("Stripe made no event for us in the last hour, so none was due.")
                        : Tr::tr("The last hour's events are all under 5 minutes old, and none has arrived yet.");
    if (facts.lastPing && facts.now - facts.lastPing->receivedAt < 1h) {
        text.evidence += ' ' + pingText(*facts.lastPing, zone);
    } else if (facts.probeGave(Probe::refused)) {
        text.inference = Tr::tr("A delivery would work, going by the endpoint's settings. A ping would prove it.");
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
        return facts.endpoint->enabled ? describeLoss(health, zone) : describeDisabled(*facts.endpoint);
    case HealthState::Unconfigured: return describeUnconfigured(*facts.probe);
    case HealthState::Refusing: return describeLoss(health, zone);
    case HealthState::NotActing: return describeNotActing(facts.counts);
    case HealthState::Unverified: return describeUnverified(facts);
    case HealthState::Quiet:
    case HealthState::Healthy: break;
    }
    return describeWorking(facts, zone);
}

/// The mends of the checks that fail whatever the state.
QStringList standingSteps(const Health& health) {
    QStringList steps;
    if (!health.typesLacking.isEmpty()) {
        steps.append(
            Tr::tr("Subscribe the endpoint to %1. Until then Stripe does not send those, whatever the site does.")
                .arg(health.typesLacking.join(", ")));
    }
    if (const QList<UnplannedPrice> paid = health.facts.prices.paid(); !paid.isEmpty()) {
        steps.append(
            Tr::tr("Add a plan on the site for %1, then reconcile the readers who pay.").arg(priceIdsText(paid)));
    }
    if (health.result(CheckKind::Runs) == CheckResult::Problem) {
        steps.append(Tr::tr("Run readerdesk reconcile --all, and schedule it at least daily."));
    }
    if (const QList<UnplannedPrice> unsold = health.facts.prices.unsold(); !unsold.isEmpty()) {
        steps.append(Tr::tr("Before anyone buys %1, add a plan on the site or archive the price at Stripe.")
                         .arg(priceIdsText(unsold)));
    }
    return steps;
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
