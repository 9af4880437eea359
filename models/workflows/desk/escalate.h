#pragma once

#include "models/store/ledger/desk_log.h"
#include "models/workflows/reader/look_up.h"
#include "models/workflows/session/guards.h"

namespace readerdesk::workflows {

/// A reader, or a Stripe customer who is none, as they were just seen.
struct DeskCase {
    Addressee whom;
    VerdictBrief verdict;
    std::optional<Action> open; ///< The escalation that waits already
};

DeskCase caseOf(const ReaderReport& report);
/// For a `whom` that is no reader. Throws `no_such_reader` for nobody.
DeskCase caseOfStranger(Context& context, const Whom& whom);
/// Looks them up as `why` does.
DeskCase lookInto(Context& context, const QString& query);

bool hasAlertWebhook(const Context& context);

struct Escalated {
    store::RecordedEscalation recorded;
    bool alerted = false;
    QString alertTrouble; ///< Empty also where no webhook is set
    QString text;         ///< What happened, for a person
};

/// Puts them in the queue, unless they wait there already, and only then posts to the alert webhook.
Escalated escalate(Context& context, const DeskCase& seen, const Approval& approval, Zone zone = Zone::Local);

/// The open escalations of whom `query` means. An id is tried first, so that a deleted reader's can be closed.
QList<Escalation> findOpenEscalations(Context& context, const QString& query);

/// The reason is the outcome. Gives how many of them were still open.
qsizetype closeEscalations(Context& context, const QList<Escalation>& escalations, const Approval& approval);

/// So many of a queue are looked up unasked: each costs a few of Stripe's rationed reads.
constexpr qsizetype mostEscalationsChecked = 40;

/// Each one's verdict now. Where it cannot be had, it is unverified, and its headline says why.
QList<VerdictBrief> checkEscalations(const Context& context, const QList<Escalation>& escalations);

} // namespace readerdesk::workflows
