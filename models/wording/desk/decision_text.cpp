#include "models/wording/desk/decision_text.h"

#include "models/core/text.h"
#include "models/domain/pipeline/health_checks.h"
#include "models/wording/times.h"

namespace readerdesk {
namespace {

QString plansToChooseText(const Rules& rules) {
    QStringList names;
    std::ranges::transform(rules.catalogue.plans, std::back_inserter(names), &Plan::name);
    names = distinct(names);
    return names.isEmpty() || !rules.writesPlan() ? Tr::tr("On this site a courtesy keeps the reader's own plan.")
                                                  : Tr::tr("The site's plans are: %1.").arg(names.join(", "));
}

} // namespace

QString refusalText(NoCourtesy refusal, const ReaderFacts& facts) {
    switch (refusal) {
    case NoCourtesy::NoStatement:
        return Tr::tr("Readerdesk cannot write a courtesy on this site, whose profile has no statement that updates a "
                      "subscription. Promise none.");
    case NoCourtesy::Blocked: return Tr::tr("This reader is blocked, so they get no courtesy access.");
    case NoCourtesy::HasAccess: return Tr::tr("This reader has access already.");
    case NoCourtesy::NotLonger: return Tr::tr("They have courtesy access for longer than that, or to more.");
    case NoCourtesy::NoRow:
        return Tr::tr("A courtesy is written to one of the reader's subscriptions, and the site has none that can "
                      "carry it. Promise none. If they pay at Stripe, restore their access or escalate.");
    case NoCourtesy::SiteWithholds:
        return Tr::tr("The site's own rule withholds access on their subscription: its payments are paused, or it is "
                      "under a further customer. A courtesy cannot override that. Promise none.");
    case NoCourtesy::NoSuchPlan:
        return Tr::tr("No plan of that name can be given. %1").arg(plansToChooseText(facts.rules));
    case NoCourtesy::NeedsPlan:
        return Tr::tr("Their price has no plan, so name the one to give. %1").arg(plansToChooseText(facts.rules));
    case NoCourtesy::NoRuns:
        return Tr::tr("Scheduled reconciliation ends a courtesy, and no run has completed in the last %1. Promise "
                      "none until an engineer has it running.")
            .arg(durationText(longestTimeBetweenRuns));
    case NoCourtesy::OverCap: break;
    }
    return Tr::tr("Support gives one reader at most %1 days in any %2. Days that this reader can have from now: %3. "
                  "An engineer can give more.")
        .arg(supportsCourtesy.count())
        .arg(courtesyWindow.count())
        .arg(courtesyDaysLeft(facts.stored.changes, facts.rules.now));
}

QString refusalText(NoEnding refusal, const QString& subscriptionId) {
    switch (refusal) {
    case NoEnding::NoStatement:
        return Tr::tr("Readerdesk has no statement that can write %1 on this site.").arg(subscriptionId);
    case NoEnding::NotHeld:
        return Tr::tr("%1 is not among this reader's holds that need a decision.").arg(subscriptionId);
    case NoEnding::NoAccess: return Tr::tr("%1 gives no access on the site that could be ended.").arg(subscriptionId);
    case NoEnding::StillPaid:
        return Tr::tr("Stripe still gives access for %1, so the next run would restore it. Cancel it in Stripe.")
            .arg(subscriptionId);
    case NoEnding::PaysUnderAnother:
        return Tr::tr("This reader pays under another subscription that the site does not honour yet, so ending %1 "
                      "would lock out a payer. Mend the other one first.")
            .arg(subscriptionId);
    case NoEnding::Exempt: break;
    }
    return Tr::tr("An engineer has exempted %1. End the exemption first.").arg(subscriptionId);
}

QString decisionPreviewText(ActionKind kind) {
    switch (kind) {
    case ActionKind::Block:
        return Tr::tr("No agent, run, resend or courtesy will give this reader access, and everyone who opens them "
                      "sees your reason. It takes away no access that they have, stops no payment, and does not keep "
                      "the site itself from granting.");
    case ActionKind::Unblock:
        return Tr::tr("Repairs and courtesies can give this reader access again. This by itself gives none.");
    case ActionKind::Courtesy:
        return Tr::tr("Nothing changes at Stripe. The first run after that day ends it, and a paid subscription "
                      "replaces it sooner.");
    case ActionKind::EndCourtesy: return Tr::tr("The reader is left with what Stripe gives them.");
    default: break;
    }
    return Tr::tr("Nothing changes at Stripe. A run gives the access back once Stripe's state grants it again.");
}

QString nothingToDecideText(ActionKind kind) {
    if (kind == ActionKind::EndCourtesy) {
        return Tr::tr("This reader has no courtesy access.");
    }
    return kind == ActionKind::Block ? Tr::tr("This reader is blocked already.")
                                     : Tr::tr("This reader is not blocked.");
}

} // namespace readerdesk
