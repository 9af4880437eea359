#include "models/domain/reader/offers.h"

#include "models/wording/session/installation_text.h"

namespace readerdesk {
namespace {

Offer reconcileOffer(const Verdict& verdict) {
    const bool lockedOut = !verdict.hasAccess && verdict.shouldHaveAccess == true;
    return {Offer::Step::Reconcile, lockedOut ? Tr::tr("Restore access…") : Tr::tr("Reconcile…")};
}

Offer escalateOffer() {
    return {Offer::Step::Escalate, Tr::tr("Escalate…")};
}

QList<Offer> engineersOffers(const Verdict& verdict) {
    switch (verdict.nextStep) {
    case NextStep::Resend:
        return {{Offer::Step::Resend,
                 counted(verdict.eventsToResend.size(), Tr::tr("Resend the event…"), Tr::tr("Resend %1 events…"))},
                reconcileOffer(verdict)};
    case NextStep::Reconcile: return {reconcileOffer(verdict)};
    case NextStep::LinkCustomer: return {{Offer::Step::Link, Tr::tr("Link the customer…")}};
    default: return {verdict.supportCanMend ? reconcileOffer(verdict) : escalateOffer()};
    }
}

} // namespace

QList<Offer> offersFor(const Verdict& verdict, const Installation& installation) {
    switch (verdict.nextStep) {
    case NextStep::None: return {};
    case NextStep::UpdatePayment: return {{Offer::Step::CopyReply, Tr::tr("Copy the reply")}};
    case NextStep::Retry: return {{Offer::Step::CheckAgain, Tr::tr("Check again")}};
    default: break;
    }
    if (!whyCannotAct(installation, Role::Engineer)) {
        return engineersOffers(verdict);
    }
    const std::optional<Failure> refusal = whyCannotAct(installation, Role::Support);
    if (!refusal) {
        return {verdict.supportCanMend ? reconcileOffer(verdict) : escalateOffer()};
    }
    Offer repair = verdict.supportCanMend ? reconcileOffer(verdict) : engineersOffers(verdict).first();
    if (repair.step == Offer::Step::Escalate) {
        return {repair};
    }
    repair.whyNot = refusal->message;
    return {escalateOffer(), repair};
}

QString adviceFor(const Verdict& verdict, const Installation& installation) {
    const QList<Offer> offers = offersFor(verdict, installation);
    const bool repairs = verdict.nextStep == NextStep::Resend || verdict.nextStep == NextStep::Reconcile;
    if (!repairs || offers.first().step == Offer::Step::Resend) {
        return verdict.advice;
    }
    if (offers.first().step == Offer::Step::Reconcile) {
        if (verdict.cause == Cause::ChangedOutsideBilling) {
            return Tr::tr("The repair undoes that change. If it may have been deliberate, escalate instead.");
        }
        return !verdict.hasAccess && verdict.shouldHaveAccess == true
                   ? Tr::tr("Restoring access copies what Stripe has into billing. You will see the change first.")
                   : Tr::tr("Reconciling copies what Stripe has into billing. You will see the change first.");
    }
    return offers.size() > 1 ? Tr::tr("This can be repaired, but not from here: escalate.")
                             : Tr::tr("The repair takes some access away, which only an engineer may do: escalate.");
}

} // namespace readerdesk
