#include "models/wording/reader/offer_text.h"

#include "models/core/text.h"

namespace readerdesk {

QString offerText(Offer::Step step, const Verdict& verdict) {
    switch (step) {
    case Offer::Step::Resend: return Tr::tr("Resend %Ln events…", nullptr, verdict.eventsToResend.size());
    case Offer::Step::Reconcile: return verdict.isLockedOut() ? Tr::tr("Restore access…") : Tr::tr("Reconcile…");
    case Offer::Step::Link: return Tr::tr("Link the customer…");
    case Offer::Step::Reply: return Tr::tr("Write the reply");
    case Offer::Step::CheckAgain: return Tr::tr("Check again");
    case Offer::Step::Decide: return Tr::tr("Decide…");
    case Offer::Step::Courtesy: return Tr::tr("Give courtesy access…");
    case Offer::Step::Escalate: break;
    }
    return Tr::tr("Escalate…");
}

std::optional<QString> adviceForLogin(const Verdict& verdict, const QList<Offer>& offers) {
    if (!offers.isEmpty() && offers.first().step == Offer::Step::Decide && verdict.cause == Cause::NeedsDecision) {
        return Tr::tr("No repair is safe until you have decided what should hold.");
    }
    const bool repairs = verdict.nextStep == NextStep::Resend || verdict.nextStep == NextStep::Reconcile;
    if (!repairs || (!verdict.writable && offers.first().step != Offer::Step::Escalate) ||
        offers.first().step == Offer::Step::Resend) {
        return std::nullopt;
    }
    if (offers.first().step == Offer::Step::Reconcile) {
        if (verdict.cause == Cause::ChangedOutsideBilling) {
            return Tr::tr("The repair undoes that change. If it may have been deliberate, escalate instead.");
        }
        return verdict.isLockedOut()
                   ? Tr::tr("Restoring access copies what Stripe has to the site. You will see the change first.")
                   : Tr::tr("Reconciling copies what Stripe has to the site. You will see the change first.");
    }
    if (!offers.last().allowed) {
        return Tr::tr("This can be repaired, but not from here: escalate.");
    }
    return verdict.comparison.revokes()
               ? Tr::tr("The repair takes some access away, which only an engineer may do: escalate.")
               : Tr::tr("This repair is an engineer's: escalate.");
}

} // namespace readerdesk
