#include "models/wording/desk/desk_text.h"

#include "models/core/text.h"
#include "models/wording/reader/masking.h"
#include "models/wording/times.h"

namespace readerdesk {

QString strangerHeadline(bool entitled) {
    return entitled ? Tr::tr("Subscribed at Stripe, but the site has no account for them")
                    : Tr::tr("Known only to Stripe, with no subscription that gives access");
}

QString strangerAdvice(bool entitled) {
    return entitled ? Tr::tr("Ask which address they sign in with, or have them make an account. Then escalate with "
                             "that address, so that an engineer links this customer to it.")
                    : Tr::tr("If they say that they pay, it may be under another address: search for the number on "
                             "their receipt.");
}

QString strangerSummary(const Addressee& whom, const VerdictBrief& verdict, Instant now, const QString& environment) {
    return QString("# %1\n\n- %2\n- %3\n")
        .arg(verdict.headline, Tr::tr("Stripe customer: %1").arg(maskedCode(whom.customerId)),
             Tr::tr("Seen: %1, %2").arg(isoText(now), environment));
}

QString deskEntryHeading(const Action& entry, Zone zone) {
    const QString heading = entry.kind == ActionKind::Note       ? Tr::tr("Note by %1, %2")
                            : entry.kind == ActionKind::Escalate ? Tr::tr("Escalated by %1, %2")
                                                                 : Tr::tr("Escalation closed by %1, %2");
    return heading.arg(entry.actor, zonedMomentText(entry.at, zone));
}

QString deskEntryText(const Action& entry, Zone zone) {
    return Tr::tr("%1: %2").arg(deskEntryHeading(entry, zone), entry.reason);
}

QString alreadyEscalatedText(const Action& open, Zone zone) {
    return Tr::tr("%1 escalated this on %2, and it still waits for an engineer.")
        .arg(open.actor, zonedMomentText(open.at, zone));
}

QString escalatePreviewText(const std::optional<Action>& open, bool alerts, Zone zone) {
    if (open) {
        return Tr::tr("%1 Your reason will be added as a note.").arg(alreadyEscalatedText(*open, zone));
    }
    return Tr::tr("This goes into the engineers' queue, with your reason and the verdict. It changes no access. %1")
        .arg(alerts ? Tr::tr("Their alert channel is told, without the address or your reason.")
                    : Tr::tr("No alert webhook is set here, so they will see it only when they look."));
}

QString escalatedText(bool alerts, const QString& trouble) {
    if (!trouble.isEmpty()) {
        return Tr::tr("Escalated, and in the queue. %1 If it is urgent, tell an engineer yourself.").arg(trouble);
    }
    return alerts ? Tr::tr("Escalated, and the engineers' alert channel was told.")
                  : Tr::tr("Escalated, and in the queue. No alert webhook is set here, so nobody was alerted. If it is "
                           "urgent, tell an engineer yourself.");
}

QString closePreviewText() {
    return Tr::tr("Closing takes it off the queue, and changes no access. Your reason is the outcome that agents will "
                  "see, so say what was done and what to tell the reader.");
}

QString escalationAlertText(const Addressee& whom, const Action& asked, int waiting) {
    const VerdictBrief verdict = VerdictBrief::fromJson(asked.details);
    return Tr::tr("%1 escalated %2. %3 (%4). Open escalations: %5.")
        .arg(maskedCode(asked.actor) == asked.actor ? asked.actor : Tr::tr("An agent"),
             whom.customerId.isEmpty() ? Tr::tr("a reader") : maskedCode(whom.customerId), verdict.headline,
             verdict.cause, QString::number(waiting));
}

Tone toneOf(EscalationState state) {
    switch (state) {
    case EscalationState::Fixed: return Tone::Good;
    case EscalationState::StillWrong: return Tone::Problem;
    case EscalationState::Unverified: return Tone::Warning;
    case EscalationState::NothingWrong: break;
    }
    return Tone::Neutral;
}

} // namespace readerdesk
