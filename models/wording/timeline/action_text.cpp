#include "models/wording/timeline/action_text.h"

#include "models/core/text.h"
#include "models/domain/repair/comparison.h"
#include "models/wording/phrases.h"
#include "models/wording/source/fields.h"

namespace readerdesk {

QString actionText(const Action& action) {
    const QString& subject = action.subject;
    if (!action.kind.known()) {
        return sentenceCase(statusText(action.kind.code()) + ' ' + subject).trimmed();
    }
    switch (*action.kind.known()) {
    case ActionKind::Reconcile: return Tr::tr("Reconciled with Stripe");
    case ActionKind::Run: return Tr::tr("Reconciled many readers (%1)").arg(subject);
    case ActionKind::Resend: return Tr::tr("Asked Stripe to resend %1").arg(subject);
    case ActionKind::Link: return Tr::tr("Linked the Stripe customer %1").arg(subject);
    case ActionKind::Unlink: return Tr::tr("Unlinked the Stripe customer %1").arg(subject);
    case ActionKind::Resolve: return Tr::tr("Marked %1 as resolved").arg(subject);
    case ActionKind::Reopen: return Tr::tr("Reopened %1").arg(subject);
    case ActionKind::Acknowledge: return Tr::tr("Acknowledged the hold on %1").arg(subject);
    case ActionKind::Note: return Tr::tr("Left a note");
    case ActionKind::Escalate: return Tr::tr("Escalated to the engineers");
    case ActionKind::CloseEscalation: return Tr::tr("Closed the escalation");
    case ActionKind::Block: return Tr::tr("Blocked: access is withheld on purpose");
    case ActionKind::Unblock: return Tr::tr("Lifted the block");
    case ActionKind::Courtesy: return Tr::tr("Gave courtesy access");
    case ActionKind::EndCourtesy: return Tr::tr("Ended the courtesy access");
    case ActionKind::End: return Tr::tr("Decided to end the access of %1").arg(subject);
    case ActionKind::Exempt:
        return action.details["ended"].toBool() ? Tr::tr("Ended the exemption of %1").arg(subject)
                                                : Tr::tr("Exempted %1 from reconciliation").arg(subject);
    }
    return {};
}

QString resultText(const Stored<ActionResult>& result) {
    return result.known() ? labelOf(*result.known()) : statusText(result.code());
}

QString ledgerChangeText(const LedgerChange& change) {
    const QHash<QString, QString> decided = {
        {linkWithdrawn, Tr::tr("Access ended, because its Stripe customer was unlinked")},
        {courtesyGiven, Tr::tr("Courtesy access given")},
        {courtesyEnded, Tr::tr("Courtesy access ended")},
        {courtesyReplaced, Tr::tr("A subscription took the place of the courtesy access")},
        {endedByDecision, Tr::tr("Access ended by an engineer's decision")}};
    if (decided.contains(change.reasonCode)) {
        return decided[change.reasonCode];
    }
    switch (change.kind) {
    case ChangeKind::Revoke: return Tr::tr("Access ended or reduced");
    case ChangeKind::Grant: return Tr::tr("Access granted");
    case ChangeKind::Extend: return Tr::tr("Access extended");
    case ChangeKind::Correct: break;
    }
    return Tr::tr("Record corrected");
}

} // namespace readerdesk
