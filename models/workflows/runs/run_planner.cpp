#include "models/workflows/runs/run_planner.h"

#include "models/store/ledger/run_log.h"
#include "models/workflows/reader/gathering.h"
#include "models/workflows/runs/run_causes.h"

namespace readerdesk::workflows {
namespace {

Exemptions readAllExemptions(Context& context) {
    Exemptions exemptions;
    if (context.installation().ledgerReadable) {
        for (const Exemption& exemption : store::readExemptions(context.store())) {
            exemptions.insert(exemption.subscriptionId, exemption.until);
        }
    }
    return exemptions;
}

/// Tells each nominee what people have decided about them, and nominates those with a courtesy, whose row can look
/// just like a paid one.
void addDecisions(Context& context, QList<Nominee>& nominees) {
    if (!context.installation().ledgerReadable) {
        return;
    }
    QHash<ReaderId, qsizetype> places;
    for (qsizetype index = 0; index < nominees.size(); ++index) {
        places.insert(nominees[index].sides.reader.id, index);
    }
    for (const Decision& decision : store::readDecisions(context.store())) {
        const bool isCourtesy = decision.kind == Decision::Kind::Courtesy;
        if (isCourtesy && !places.contains(decision.readerId)) {
            places.insert(decision.readerId, nominees.size());
            nominees.emplace_back().sides.reader.id = decision.readerId;
        }
        if (places.contains(decision.readerId)) {
            Nominee& nominee = nominees[places[decision.readerId]];
            nominee.sides.decisions.append(decision);
            nominee.suspect |= isCourtesy;
        }
    }
}

} // namespace

RunPlanner::RunPlanner(Context& context, Mandate mandate)
    : m_context(&context), m_mandate(std::move(mandate)), m_rules(context.rules()) {
    m_mandate.overrulesStaff = false;
}

void RunPlanner::plan(RunScope scope, const Brakes& brakes, const QStringList& held) {
    m_survey = survey(*m_context, scope, held);
    m_causes = findCauses(*m_context, m_survey, scope);
    m_rules.now = m_context->now();
    addDecisions(*m_context, nominees());
    const Exemptions exemptions = readAllExemptions(*m_context);
    Toll asListed;
    for (Nominee& nominee : nominees()) {
        nominee.sides.exemptions = exemptions;
        decideFor(nominee);
        asListed.add(nominee.comparison);
    }
    m_mandate.brake = (asListed.changes > brakes.maxChanges ? asListed : lookClosely(brakes)).brake(brakes);
    if (m_mandate.brake) {
        std::ranges::for_each(nominees(), [this](Nominee& each) { decideFor(each); });
    }
    std::ranges::stable_partition(nominees(), [](const Nominee& each) { return !each.comparison.revokes(); });
}

Toll RunPlanner::lookClosely(const Brakes& brakes) {
    Toll toll;
    for (qsizetype index = 0; index < nominees().size(); ++index) {
        Nominee& nominee = nominees()[index];
        // The row that has the plan may be out of date itself, and the survey may not have asked about it.
        if (nominee.suspect || (standsToLose(nominee.comparison) && !toll.brake(brakes)) ||
            nominee.comparison.holds(Obstacle::SecondOnPlan) || overrulesSite(nominee.comparison, m_rules)) {
            m_context->report({Tr::tr("Looking closely at those who would lose access"), index, nominees().size()});
            gather(index, false);
            decideFor(nominee);
        }
        toll.add(nominee.comparison);
    }
    return toll;
}

void RunPlanner::confirm(qsizetype index) {
    Nominee& nominee = nominees()[index];
    QStringList counted;
    for (const Change& change : std::as_const(nominee.comparison.changes)) {
        if (change.revokes()) {
            counted.append(change.subscriptionId);
        }
    }
    // Only an event that arrived during the run may tell of a new subscription under a new customer.
    gather(index, !counted.isEmpty());
    decideFor(nominee, counted);
}

void RunPlanner::decideFor(Nominee& nominee, const std::optional<QStringList>& revocable) const {
    Mandate mandate = m_mandate;
    mandate.inFlight = inFlightOf(nominee.sides, m_survey.withEvents, m_survey.freshSince, m_rules.now);
    mandate.revocable = revocable;
    nominee.comparison = decide(nominee.sides, m_rules, mandate);
    for (Change& change : nominee.comparison.changes) {
        change.cause = m_causes.value(change.subscriptionId);
    }
    for (Hold& hold : nominee.comparison.held) {
        if (hold.change) {
            hold.change->cause = m_causes.value(hold.subscriptionId);
        }
    }
}

void RunPlanner::gather(qsizetype index, bool wholeHistory) {
    Nominee& nominee = nominees()[index];
    if (!wholeHistory && !nominee.storedEventIds) {
        findStoredEvents(*m_context, nominees(), index);
    }
    Sides& sides = nominee.sides;
    Gathering gathering{.eventIds = wholeHistory ? std::nullopt : nominee.storedEventIds};
    std::ranges::transform(sides.subscriptions, std::back_inserter(gathering.customers),
                           &StripeSubscription::customerId);
    try {
        const ReaderFacts facts = gatherFacts(*m_context, sides.reader.id, gathering);
        m_troubles.noteSuccess();
        m_rules.now = facts.rules.now;
        sides = facts.sides();
    } catch (const Failure& failure) {
        const QString trouble =
            failure.code == FailureCode::NoSuchReader ? failure.message : m_troubles.noteFailure(failure);
        for (const StripeSubscription& each : std::as_const(sides.subscriptions)) {
            sides.unread.insert(each.id, trouble);
        }
        if (const Decision* courtesy = decisionOf(sides.decisions, Decision::Kind::Courtesy)) {
            sides.unread.insert(courtesy->subscriptionId, trouble);
        }
    }
}

} // namespace readerdesk::workflows
