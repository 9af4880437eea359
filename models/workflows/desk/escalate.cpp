#include "models/workflows/desk/escalate.h"

#include "models/core/parallel.h"
#include "models/wording/desk/desk_text.h"
#include "models/wording/reader/headline.h"
#include "models/workflows/desk/escalation_queue.h"
#include "models/workflows/desk/notes.h"
#include "models/workflows/session/alerts.h"

namespace readerdesk::workflows {
namespace {

template <typename Fits>
QList<Escalation> escalationsThat(const QList<Escalation>& escalations, const Fits& fits) {
    QList<Escalation> chosen;
    std::ranges::copy_if(escalations, std::back_inserter(chosen), fits);
    return chosen;
}

} // namespace

DeskCase caseOf(const ReaderReport& report) {
    return {Addressee::of(report.facts.stored.reader),
            VerdictBrief::of(report.verdict, headlineOf(report.verdict, report.facts, {})),
            openEscalationIn(report.facts.stored.actions)};
}

DeskCase caseOfStranger(Context& context, const Whom& whom) {
    DeskCase seen{.whom = addresseeOf(whom), .open = openEscalationIn(readDeskEntries(context, whom))};
    const bool entitled = stripeGrantsAny(whom.strangers.first().subscriptions, context.rules());
    seen.verdict = VerdictBrief::ofStranger(entitled, strangerHeadline(entitled));
    if (seen.open) {
        seen.whom.customerId = seen.open->subject; // It may be another of their customers
    }
    return seen;
}

DeskCase lookInto(Context& context, const QString& query) {
    const Whom whom = searchFor(context, query);
    return whom.found ? caseOf(verifyReader(context, openReader(context, *whom.found), Depth::Verdict))
                      : caseOfStranger(context, whom);
}

bool hasAlertWebhook(const Context& context) {
    return !context.configuration().reconcile.alertWebhook.isEmpty();
}

Escalated escalate(Context& context, const DeskCase& seen, const Approval& approval, Zone zone) {
    requireApproval(context, approval, Role::Support);
    Escalated done{store::recordEscalation(context.store(), seen.whom, approval.reason.trimmed(), seen.verdict)};
    const auto& [asked, isNew, waiting] = done.recorded;
    if (isNew && hasAlertWebhook(context)) {
        done.alertTrouble = postAlert(context, escalationAlertText(seen.whom, asked, waiting));
        done.alerted = done.alertTrouble.isEmpty();
    }
    done.text = isNew ? escalatedText(done.alerted, done.alertTrouble)
                      : Tr::tr("%1 Your reason is kept with it.").arg(alreadyEscalatedText(asked, zone));
    return done;
}

QList<Escalation> findOpenEscalations(Context& context, const QString& query) {
    const QList<Escalation> open = readOpenEscalations(context);
    const QString id = query.trimmed();
    QList<Escalation> named = escalationsThat(open, [&](const Escalation& each) {
        return id == each.asked.id || id == each.whom().query() || (!id.isEmpty() && id == each.asked.subject);
    });
    if (!named.isEmpty()) {
        return named;
    }
    const Whom whom = searchFor(context, query);
    const ReaderId readerId = addresseeOf(whom).readerId;
    return escalationsThat(open, [&](const Escalation& each) {
        const auto isIts = [&](const Stranger& stranger) { return stranger.customer.id == each.asked.subject; };
        return whom.found ? each.whom().readerId == readerId : std::ranges::any_of(whom.strangers, isIts);
    });
}

qsizetype closeEscalations(Context& context, const QList<Escalation>& escalations, const Approval& approval) {
    requireApproval(context, approval, Role::Engineer);
    QStringList ids;
    for (const Escalation& each : escalations) {
        ids.append(each.asked.id);
    }
    return store::closeEscalations(context.store(), ids, approval.reason.trimmed()).size();
}

QList<VerdictBrief> checkEscalations(const Context& context, const QList<Escalation>& escalations) {
    return mapInParallel(escalations, context.stop(), [&](const Escalation& each) {
        Context own(context.session(), context.stop());
        try {
            return lookInto(own, each.whom().query()).verdict;
        } catch (const Failure& failure) {
            own.throwIfCancelled();
            return VerdictBrief{failure.message, codeOf(Cause::Unverified)};
        }
    });
}

} // namespace readerdesk::workflows
