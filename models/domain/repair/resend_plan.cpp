#include "models/domain/repair/resend_plan.h"

#include <algorithm>

namespace readerdesk {
namespace {

using Assessment = ResendItem::Assessment;

std::optional<ResendRefusal> whyUnreachable(const ResendItem& item, const ResendFacts& facts) {
    if (item.event.livemode == !facts.endpoint.livemode) {
        return ResendRefusal::WrongMode;
    }
    if (item.event.created && !canStillBeResent(item.event, facts.rules.now)) {
        return ResendRefusal::TooOld;
    }
    return item.atStripe ? std::nullopt : std::optional(ResendRefusal::NoSuchEvent);
}

/// How a row in this state would differ from Stripe's subscription.
Comparison againstStripe(const SubscriptionState& state, const StripeSubscription& subscription, const Rules& rules) {
    return compare({.rows = {{.stripeId = subscription.id, .state = state}}, .subscriptions = {subscription}}, rules);
}

/// Whether the step moves the reader's access away from what Stripe has now, if only until the next event arrives.
std::optional<ResendRefusal> whyStepStrays(const Change& step, const StripeSubscription& now, const Rules& rules) {
    const bool gives = rules.access.grants(step.after, rules.now) &&
                       (!step.before || classifyChange(step.after, step.before->state, rules) == ChangeKind::Revoke);
    if (gives && (!stripeGrants(now, rules) || againstStripe(step.after, now, rules).revokes())) {
        return now.hasEnded() ? ResendRefusal::AlreadyEnded : ResendRefusal::OutOfDate;
    }
    const bool takes =
        step.revokes() && classifyChange(stateAtStripe(now, rules.catalogue), step.after, rules) == ChangeKind::Revoke;
    return takes ? std::optional(ResendRefusal::WouldRemoveAccess) : std::nullopt;
}

/// Judges the write that the site would make, and makes it on `sides` unless it is refused.
void assessWrite(Assessment& assessment, const StripeEvent& event, Sides& sides, const ResendFacts& facts) {
    const Rules& rules = facts.rules;
    const SubscriptionRow* row = sides.row(event.subscriptionId);
    Change step{.subscriptionId = event.subscriptionId,
                .before = row ? std::optional(*row) : std::nullopt,
                .after = assessment.prediction->written};
    step.kind = classifyChange(step.stateBefore(), step.after, rules);
    QList<SubscriptionRow> after = rowsAfter(sides.rows, {step});

    const StripeSubscription* now = sides.subscription(event.subscriptionId);
    assessment.refusal = now ? whyStepStrays(step, *now, rules) : ResendRefusal::Unverified;
    if (!now && sides.unread.contains(event.subscriptionId)) {
        assessment.objection = Hold{event.subscriptionId, Obstacle::Unread, sides.unread[event.subscriptionId]};
    }
    if (assessment.refusal) {
        return;
    }
    assessment.objection = objectionTo(step, after, sides, rules, facts.mandate);
    if (assessment.objection) {
        const ResendRefusal held = step.revokes() ? ResendRefusal::WouldRemoveAccess : ResendRefusal::NeedsDecision;
        assessment.refusal =
            assessment.objection->reason() == HoldReason::ReadFailed ? ResendRefusal::Unverified : held;
        return;
    }
    if (step.revokes()) {
        assessment.loss = rules.access.grantsAny(after, rules.now) ? Loss::SomeAccess : Loss::AllAccess;
    }
    std::ranges::find(after, event.subscriptionId, &SubscriptionRow::stripeId)->marker = event.created;
    sides.rows = after;
}

bool writesRow(const Assessment& assessment) {
    return !assessment.refusal && assessment.prediction && assessment.prediction->handling == Handling::WritesRow;
}

/// Plays the events that are not refused yet, and gives the readers as that leaves them.
QHash<ReaderId, Sides> replay(QList<ResendItem>& items, const ResendFacts& facts) {
    QHash<ReaderId, Sides> readers = facts.readers;
    for (ResendItem& item : items) {
        Assessment& assessment = item.assessment;
        if (!assessment.refusal && item.arrivalShows()) {
            Sides& sides = readers[item.reader.value_or(Reader{}).id];
            sides.reader = item.reader.value_or(Reader{});
            assessment.prediction = predictHandling(item.event, facts.endpoint, sides, facts.rules);
            assessment.loss = Loss::Nothing;
            if (writesRow(assessment)) {
                assessWrite(assessment, item.event, sides, facts);
            }
        }
    }
    return readers;
}

/// Says whether it refused any.
bool refuseWhatEndsOutOfDate(QList<ResendItem>& items, const QHash<ReaderId, Sides>& readers, const Rules& rules) {
    bool refused = false;
    for (ResendItem& item : items) {
        if (writesRow(item.assessment)) {
            const Sides& sides = *readers.constFind(item.reader->id);
            const StripeSubscription& now = *sides.subscription(item.event.subscriptionId);
            if (againstStripe(sides.row(now.id)->state, now, rules).differs()) {
                item.assessment.refusal = now.hasEnded() ? ResendRefusal::AlreadyEnded : ResendRefusal::OutOfDate;
                refused = true;
            }
        }
    }
    return refused;
}

} // namespace

Prospect ResendItem::prospect() const {
    if (assessment.refusal) {
        return Prospect::Refused;
    }
    const bool takesEffect = assessment.prediction && assessment.prediction->takesEffect();
    return assessment.endpointSends && takesEffect ? Prospect::ShouldWork : Prospect::Doubtful;
}

void assessResends(QList<ResendItem>& items, const ResendFacts& facts) {
    sortForReplay(items, &ResendItem::event);
    for (ResendItem& item : items) {
        item.assessment = {.refusal = whyUnreachable(item, facts),
                           .endpointSends = facts.endpoint.enabled && facts.endpoint.subscribesTo(item.event.type)};
    }
    // Without the refused events the others may fare differently.
    while (refuseWhatEndsOutOfDate(items, replay(items, facts), facts.rules)) {
    }
}

std::optional<ResendResult> observeResend(const ResendItem& item, const WebhookRow& rowNow, bool emitted) {
    if (item.row && item.row->processedAt == rowNow.processedAt && item.row->outcome == rowNow.outcome) {
        return std::nullopt;
    }
    switch (rowNow.outcome) {
    case Outcome::Handled: return emitted ? ResendResult::Applied : ResendResult::Unchanged;
    case Outcome::Ignored: return ResendResult::Ignored;
    case Outcome::Failed: return ResendResult::Failed;
    case Outcome::Unprocessed: break;
    }
    return std::nullopt;
}

} // namespace readerdesk
