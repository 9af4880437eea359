#include "models/wording/pipeline/health_steps.h"

#include "models/core/text.h"
#include "models/domain/pipeline/event_sequel.h"
#include "models/wording/pipeline/price_text.h"
#include "models/wording/pipeline/sight_text.h"
#include "models/wording/session/account_text.h"

namespace readerdesk {

QStringList replaySteps(const Vocabulary& site) {
    if (oldPayloadsOverwrite(site.traits)) {
        return {
            Tr::tr("Audit the outage, and resend only what it offers to: an old event can overwrite a newer one here."),
            Tr::tr("Reconcile the outage's readers now, and again once Stripe's 3 days of retries are over.")};
    }
    return {
        Tr::tr("Audit the outage and resend what is missing. Stripe retries by itself for 3 days, and resends for 30."),
        Tr::tr("Reconcile the readers of anything older, and resolve those events with a note.")};
}

QStringList recoverySteps(const Vocabulary& site) {
    return QStringList{hasFullLog(site)
                           ? Tr::tr("Prove the mend: watch for a ping, and send the endpoint one from Stripe.")
                           : Tr::tr("Prove the mend: resend the newest missing event, and check again.")} +
           replaySteps(site);
}

QStringList routeSteps() {
    return {Tr::tr("Check the endpoint's address and its TLS certificate."),
            Tr::tr("Check that the endpoint is this environment's, and that the site has its signing secret."),
            Tr::tr("Check that the firewall admits Stripe.")};
}

QString searchLogStep(const SiteWords& words) {
    return words.refusalLog.isEmpty()
               ? Tr::tr("Read the site's answers among the endpoint's deliveries in Stripe's dashboard.")
               : Tr::tr("Search the site's log for %1.").arg(words.refusalLog);
}

QString rotatedSecretStep(const SiteWords& words) {
    const QString compare = words.secretSetting.isEmpty()
                                ? Tr::tr("Compare the site's with the endpoint's.")
                                : Tr::tr("Compare %1 with the endpoint's.").arg(words.secretSetting);
    return joinedSentences({Tr::tr("Likeliest: the secret was rotated on one side."),
                            words.secretAdvice.isEmpty() ? compare : words.secretAdvice});
}

QStringList notActingSteps(const Vocabulary& site) {
    const QString fix = Tr::tr("Fix the cause in the site.");
    if (site.traits.log == EventLog::None) {
        return {whereFailuresShowText(site), fix,
                Tr::tr("Stripe counts these events as delivered, and will not retry. Reconcile the recent changes.")};
    }
    QStringList steps = {
        site.hasOutbox ? Tr::tr("Read the errors under Parked. Rows marked handled that did nothing are under Audit.")
                       : joinedSentences({Tr::tr("Open Parked."), whereFailuresShowText(site)}),
        fix};
    if (site.hasOutbox) {
        steps.append(Tr::tr("Resend one event, confirm that its row moved, and check the outbox."));
    }
    if (!site.traits.rerunsFailed) {
        return steps << Tr::tr("The site does not run a failed or ignored row again: reconcile those readers, then "
                               "resolve the rows with a note.");
    }
    return steps << (site.traits.onFailure == OnFailure::Retried
                         ? Tr::tr(
                               "Stripe retries a failed event for 3 days. Resend those that cannot wait, or are older.")
                         : Tr::tr("Stripe does not retry these. Resend them, or reconcile their readers."));
}

QStringList strayEventSteps(const HealthFacts& facts) {
    QStringList steps;
    if ((facts.lastHour && facts.lastHour->missing > 0) || facts.counts.handledWithoutOutbox > 0) {
        steps.append(Tr::tr("Audit the last 24 hours, to see which events were lost or had no effect."));
    }
    if (facts.counts.lastDay.failed + facts.counts.lastDay.unprocessed > 0) {
        steps.append(Tr::tr("Look under Parked, and mend the readers who are locked out."));
    }
    if (!hasFullLog(facts.site) && facts.withoutEffect() > 0) {
        steps.append(Tr::tr("Preview a reconciliation of the recent changes, to see whose rows differ from Stripe."));
    }
    return steps;
}

QStringList standingSteps(const Health& health) {
    QStringList steps;
    if (!health.facts.otherAccount.isEmpty()) {
        steps.append(connectedAccountStep(health.facts.otherAccount));
    }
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

} // namespace readerdesk
