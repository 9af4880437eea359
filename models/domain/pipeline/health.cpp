#include "models/domain/pipeline/health.h"

#include "models/domain/pipeline/health_checks.h"
#include "models/wording/phrases.h"

namespace readerdesk {
namespace {

HealthState pipelineState(const HealthFacts& facts) {
    const Audit& hour = facts.lastHour;
    if (!hour.endpoint.enabled) {
        return HealthState::NotDelivering;
    }
    if (facts.probe.status == 503) {
        return HealthState::Unconfigured;
    }
    if (mostAreMissing(hour)) {
        return facts.probe.status == 400 ? HealthState::Refusing : HealthState::NotDelivering;
    }
    if (mostHadNoEffect(facts.counts)) {
        return HealthState::NotActing;
    }
    return hour.providerTotal == hour.notSubscribed ? HealthState::Quiet : HealthState::Healthy;
}

qint64 doubtfulChecks(const Health& health) {
    return std::ranges::count_if(health.checks, [](const HealthCheck& check) { return check.tone >= Tone::Warning; });
}

QString missingShareText(const Audit& hour) {
    return Tr::tr("Of the events that were due in the last hour, billing has %1 and lacks %2.")
        .arg(numberText(hour.recorded), numberText(hour.missing.size()));
}

QStringList recoverySteps() {
    return {
        Tr::tr("Prove the mend by resending one harmless event, and see that its row appears."),
        Tr::tr("Audit the outage and resend what is missing. Stripe retries by itself for 3 days, and resends for 30."),
        Tr::tr("Reconcile the readers of anything older, and resolve those events with a note.")};
}

void explainNotDelivering(Health& health) {
    const Audit& hour = health.facts.lastHour;
    if (!hour.endpoint.enabled) {
        health.evidence = Tr::tr("Stripe has the endpoint %1 as disabled, so it sends nothing.").arg(hour.endpoint.id);
        health.steps.append(Tr::tr("Enable the endpoint in Stripe's dashboard, and find out who or what disabled it."));
    } else {
        health.evidence = missingShareText(hour) + ' ' + probeText(health.facts.probe);
        health.inference = Tr::tr("Stripe cannot reach it either, going by this machine's probe. The "
                                  "dashboard lists the delivery attempts, which the API does not.");
    }
    health.steps += {Tr::tr("Check the endpoint's address and its TLS certificate."),
                     Tr::tr("Check that the endpoint is this environment's, and that billing has its signing secret."),
                     Tr::tr("Check that the firewall admits Stripe.")};
    health.steps += recoverySteps();
}

void explainUnconfigured(Health& health) {
    health.evidence = probeText(health.facts.probe);
    health.inference = Tr::tr("The secret is missing. A proxy with nothing behind it can answer 503 too.");
    health.steps.append(Tr::tr("Give billing the endpoint's signing secret, in STRIPE_WEBHOOK_SECRETS."));
    health.steps.append(Tr::tr("Check again: the probe should now get 400."));
    health.steps += recoverySteps();
}

void explainRefusing(Health& health) {
    health.evidence = missingShareText(health.facts.lastHour) + ' ' + probeText(health.facts.probe);
    health.inference = Tr::tr("Billing refuses them. Stripe's API shows no delivery attempts, and a "
                              "refusal leaves no row. Only billing's log proves it.");
    health.steps +=
        {Tr::tr(
             "Search billing's log for “stripe webhook rejected”, followed by UnverifiedSignature or MalformedEvent."),
         Tr::tr(
             "Likeliest: the secret was rotated on one side. List both the old and the new in STRIPE_WEBHOOK_SECRETS."),
         Tr::tr("Otherwise look for a clock over 300 seconds off, a proxy that rewrites the body, or a very old "
                "delivery.")};
    health.steps += recoverySteps();
}

void explainNotActing(Health& health) {
    const PipelineCounts& counts = health.facts.counts;
    health.evidence =
        Tr::tr("Events arrive, but %1 of the last hour's %2 had no effect. The fault is in handling, not "
               "in delivery.")
            .arg(numberText(counts.noEffect), counted(counts.actedOn, Tr::tr("%1 row"), Tr::tr("%1 rows")));
    health.steps += {Tr::tr("Read the errors under Parked. Rows marked handled that did nothing are under Audit."),
                     Tr::tr("Fix the cause in billing."),
                     Tr::tr("Resend one event, confirm that its row moved, and check the outbox."),
                     Tr::tr("Billing does not run a failed or ignored row again: reconcile those readers, then resolve "
                            "the rows with a note.")};
}

void explainWorking(Health& health) {
    const Audit& hour = health.facts.lastHour;
    if (health.state == HealthState::Quiet) {
        health.evidence = Tr::tr("Stripe made no event for us in the last hour, so none was due.");
    } else if (hour.recorded == 0) {
        health.evidence = Tr::tr("The last hour's events are all under 5 minutes old, and none has arrived yet.");
    } else {
        health.evidence = hour.missing.isEmpty() ? Tr::tr("Billing has every event that was due in the last hour.")
                                                 : missingShareText(hour);
    }
    if (hour.recorded == 0) {
        health.inference = Tr::tr("A delivery would work, going by the endpoint's settings. None was seen.");
    }
    const PipelineCounts& counts = health.facts.counts;
    if (!hour.missing.isEmpty() || counts.handledWithoutOutbox > 0) {
        health.steps.append(Tr::tr("Audit the last 24 hours, to see which events were lost or had no effect."));
    }
    if (counts.lastDay.failed + counts.lastDay.unprocessed > 0) {
        health.steps.append(Tr::tr("Read the errors under Parked, and reconcile the readers who are locked out."));
    }
}

} // namespace

Health assessHealth(const HealthFacts& facts, const Vocabulary& vocabulary) {
    Health health{.facts = facts, .state = pipelineState(facts), .checks = healthChecks(facts, vocabulary)};
    if (const QStringList lacking = typesLacking(facts.lastHour.endpoint, vocabulary); !lacking.isEmpty()) {
        health.steps.append(Tr::tr("Subscribe the endpoint to %1. Until then Stripe does not send those, whatever "
                                   "billing does.")
                                .arg(lacking.join(", ")));
    }
    switch (health.state) {
    case HealthState::NotDelivering: explainNotDelivering(health); break;
    case HealthState::Unconfigured: explainUnconfigured(health); break;
    case HealthState::Refusing: explainRefusing(health); break;
    case HealthState::NotActing: explainNotActing(health); break;
    case HealthState::Quiet:
    case HealthState::Healthy: explainWorking(health); break;
    }
    return health;
}

QString codeOf(HealthState state) {
    static const QStringList codes = {"not_delivering", "unconfigured", "refusing", "not_acting", "quiet", "healthy"};
    return codes[static_cast<int>(state)];
}

QString healthTitle(const Health& health) {
    switch (health.state) {
    case HealthState::NotDelivering: return Tr::tr("Stripe is not delivering");
    case HealthState::Unconfigured: return Tr::tr("Billing has no signing secret");
    case HealthState::Refusing: return Tr::tr("Billing seems to refuse Stripe's events");
    case HealthState::NotActing: return Tr::tr("Billing stores events and does not act on them");
    case HealthState::Quiet:
    case HealthState::Healthy: break;
    }
    const bool quiet = health.state == HealthState::Quiet;
    if (const qint64 doubts = doubtfulChecks(health); doubts > 0) {
        return (quiet ? Tr::tr("A quiet hour, but %1") : Tr::tr("Healthy in the last hour, but %1"))
            .arg(counted(doubts, Tr::tr("%1 check needs a look"), Tr::tr("%1 checks need a look")));
    }
    return quiet ? Tr::tr("A quiet hour") : Tr::tr("The pipeline is healthy");
}

Tone healthTone(const Health& health) {
    if (health.needsAttention()) {
        return Tone::Problem;
    }
    if (doubtfulChecks(health) > 0) {
        return Tone::Warning;
    }
    return health.state == HealthState::Healthy ? Tone::Good : Tone::Neutral;
}

} // namespace readerdesk
