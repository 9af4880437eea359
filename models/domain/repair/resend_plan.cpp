#include "models/domain/repair/resend_plan.h"

#include "models/domain/source/evidence.h"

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
    const bool gives =
        rules.access.grants(step.after, rules.now) &&
        (step.kind == ChangeKind::Grant || classifyChange(step.after, step.before->state, rules) == ChangeKind::Revoke);
    if (gives && (!stripeGrants(now, rules) || againstStripe(step.after, now, rules).revokes())) {
        return now.hasEnded() ? ResendRefusal::AlreadyEnded : ResendRefusal::OutOfDate;
    }
    const bool takes = step.revokes() && classifyChange(asStored(stateAtStripe(now, rules), &*step.before, rules),
                                                        step.after, rules) == ChangeKind::Revoke;
    return takes ? std::optional(ResendRefusal::WouldRemoveAccess) : std::nullopt;
}

/// A site that does not drop a late payload would store it over a newer state, if only until the next one arrives.
bool overwritesNewer(const Prediction& prediction, const StripeSubscription& now, const Rules& rules) {
    const Change& step = *prediction.write;
    if (!step.before || prediction.readsAfresh || rules.vocabulary.traits.lateEvent == LateEvent::Dropped) {
        return false;
    }
    // The comparison does not look at the date that a flag may be.
    const bool olderDate = rules.keepsOnlyAFlag() && !step.after.isCanceled() && step.after.period.end &&
                           step.after.period.end < rules.catalogue.periodOf(now).end;
    return olderDate || againstStripe(step.after, now, rules).differs();
}

/// Of a handler that is not known, a payment's news may itself give or end access.
bool tellsOldNewsOfMoney(const StripeEvent& event, const StripeSubscription& now, const Rules& rules) {
    return rules.vocabulary.traits.writesFrom == WritesFrom::Unknown && event.type.startsWith(u"invoice.") &&
           event.type.endsWith(u"failed") == stripeGrants(now, rules);
}

std::optional<ResendRefusal> whyWriteHarms(const Prediction& prediction, const StripeSubscription& now,
                                           const Sides& sides, const Rules& rules) {
    const Change& step = *prediction.write;
    if (const std::optional<ResendRefusal> strays = whyStepStrays(step, now, rules)) {
        return strays;
    }
    if (overwritesNewer(prediction, now, rules)) {
        return now.hasEnded() ? ResendRefusal::AlreadyEnded : ResendRefusal::OutOfDate;
    }
    // The site's own rule may go by its newest row.
    const bool mayHide = !step.before && !rules.access.grants(step.after, rules.now) &&
                         std::ranges::count(sides.rows, std::optional(true), &SubscriptionRow::grants) > 0;
    return mayHide ? std::optional(ResendRefusal::NeedsDecision) : std::nullopt;
}

/// Judges the write that the site would make, and makes it on `sides` unless it is refused.
void assessWrite(Assessment& assessment, const StripeEvent& event, Sides& sides, const ResendFacts& facts) {
    const Rules& rules = facts.rules;
    const Change& step = *assessment.prediction->write;
    const StripeSubscription* now = sides.subscription(event.subscriptionId);
    assessment.refusal = now ? whyWriteHarms(*assessment.prediction, *now, sides, rules) : ResendRefusal::Unverified;
    if (!now && sides.unread.contains(event.subscriptionId)) {
        assessment.objection = Hold{event.subscriptionId, Obstacle::Unread, sides.unread[event.subscriptionId]};
    }
    if (assessment.refusal) {
        return;
    }
    QList<SubscriptionRow> after = rowsAfter(sides.rows, {step});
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

void assessRun(ResendItem& item, Sides& sides, const ResendFacts& facts) {
    Assessment& assessment = item.assessment;
    const Rules& rules = facts.rules;
    assessment.prediction = predictHandling(item.event, facts.endpoint, sides, rules);
    assessment.loss = Loss::Nothing;
    assessment.mayMail = !rules.vocabulary.hasOutbox &&
                         (item.event.type.startsWith(u"invoice.") || item.event.type.startsWith(u"charge."));
    const StripeSubscription* now = sides.subscription(item.event.subscriptionId);
    if (assessment.prediction->handling == Handling::WritesAnotherRow) {
        assessment.refusal = ResendRefusal::WouldWriteAnotherRow;
    } else if (now && canWriteRow(item.event, rules.vocabulary) && tellsOldNewsOfMoney(item.event, *now, rules)) {
        assessment.refusal = ResendRefusal::OutOfDate;
    } else if (assessment.prediction->write) {
        assessWrite(assessment, item.event, sides, facts);
    }
}

/// Plays the events that are not refused yet, and gives the readers as that leaves them.
QHash<ReaderId, Sides> replay(QList<ResendItem>& items, const ResendFacts& facts) {
    QHash<ReaderId, Sides> readers = facts.readers;
    for (ResendItem& item : items) {
        if (!item.assessment.refusal && wouldRun(item.row, facts.rules.vocabulary.traits)) {
            Sides& sides = readers[item.reader.value_or(Reader{}).id];
            sides.reader = item.reader.value_or(Reader{});
            assessRun(item, sides, facts);
        }
    }
    return readers;
}

/// Says whether it refused any.
bool refuseWhatEndsOutOfDate(QList<ResendItem>& items, const QHash<ReaderId, Sides>& readers, const Rules& rules) {
    bool refused = false;
    for (ResendItem& item : items) {
        if (item.expectedWrite()) {
            const Sides& sides = *readers.constFind(item.reader->id);
            const StripeSubscription& now = *sides.subscription(item.event.subscriptionId);
            // A row for the whole reader may have gone on to another subscription.
            const SubscriptionRow* row = rowOf(sides.rows, now.id);
            if (row && againstStripe(row->state, now, rules).differs()) {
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
    const bool takesEffect =
        assessment.prediction && assessment.prediction->takesEffect() && assessment.prediction->sure;
    return assessment.endpointSends && takesEffect ? Prospect::ShouldWork : Prospect::Doubtful;
}

bool ResendItem::arrivalShows(const Vocabulary& vocabulary) const {
    if (!wouldRun(row, vocabulary.traits)) {
        return false;
    }
    return (hasFullLog(vocabulary) && (!row || row->outcome != Outcome::Handled)) ||
           (expectedWrite() && assessment.prediction->sure);
}

bool ResendItem::mayChangeAccess(const Vocabulary& vocabulary) const {
    return reader && atStripe && wouldRun(row, vocabulary.traits) && canWriteRow(event, vocabulary);
}

const Change* ResendItem::expectedWrite() const {
    return !assessment.refusal && assessment.prediction && assessment.prediction->write ? &*assessment.prediction->write
                                                                                        : nullptr;
}

QHash<ReaderId, Sides> assessResends(QList<ResendItem>& items, const ResendFacts& facts) {
    sortForReplay(items, &ResendItem::event);
    for (ResendItem& item : items) {
        item.assessment = {.refusal = whyUnreachable(item, facts),
                           .endpointSends = facts.endpoint.enabled && facts.endpoint.subscribesTo(item.event.type)};
    }
    // Without the refused events the others may fare differently.
    QHash<ReaderId, Sides> after = replay(items, facts);
    while (refuseWhatEndsOutOfDate(items, after, facts.rules)) {
        after = replay(items, facts);
    }
    return after;
}

} // namespace readerdesk
