#include "models/domain/reader/diagnosis.h"

#include "models/domain/repair/delivery.h"

namespace readerdesk {
namespace {

/// Of two that were written at the same instant, the last is the one whose state the row has.
const Witness* appliedLast(const QList<Witness>& witnesses, const Change& change, const Rules& rules) {
    const auto rank = [&](const Witness& each) {
        const bool leftTheRow = each.state && change.before && each.event.created == change.before->marker &&
                                stateAsSiteReads(*each.event.subscription(), rules) == change.before->state;
        return std::pair(each.outbox->createdAt, leftTheRow);
    };
    const Witness* last = nullptr;
    for (const Witness& each : witnesses) {
        if (each.outbox && (!last || rank(each) >= rank(*last))) {
            last = &each;
        }
    }
    return last;
}

/// The fields of the difference that decide access, or all of them if none does.
QList<Field> tellingFields(const Change& change, const Rules& rules) {
    if (!change.before || change.after.isCanceled() || change.before->stripeId.isEmpty()) {
        // A flag's date is its access.
        const bool isRenewal =
            change.before && change.before->state.period.end && !change.after.isCanceled() && rules.keepsOnlyAFlag();
        return {isRenewal ? Field::PeriodEnd : Field::Status};
    }
    const QList<Field> all = differingFields(change.before->state, change.after);
    QList<Field> telling = all;
    telling.removeIf(
        [](Field field) { return field != Field::Status && field != Field::Plan && field != Field::PeriodEnd; });
    return telling.isEmpty() ? all : telling;
}

qsizetype agreement(const SubscriptionState& left, const SubscriptionState& right, const QList<Field>& fields) {
    const QList<Field> differing = differingFields(left, right);
    return std::ranges::count_if(fields, [&](Field field) { return !differing.contains(field); });
}

/// Without an outbox the site's own writes leave no record. But no event brings back a subscription that has ended,
/// where a late one cannot overwrite.
bool wasSeenToEnd(const Change& change, const CaseFile& file) {
    const Traits& traits = file.rules().vocabulary.traits;
    const StripeSubscription* subscription = file.subscription(change.subscriptionId);
    if (!subscription || !subscription->hasEnded() || traits.oneRowPerReader ||
        (traits.lateEvent != LateEvent::Dropped && traits.lateEvent != LateEvent::Harmless)) {
        return false;
    }
    const LedgerChange* repaired = file.lastRepairOf(change.subscriptionId);
    const auto endedTheRow = [&](const Witness& each) {
        return each.event.deletesSubscription() && each.row && each.row->outcome == Outcome::Handled &&
               change.before->updatedAt > each.row->receivedAt + inFlightPeriod;
    };
    return (repaired && repaired->after.isCanceled()) ||
           std::ranges::any_of(file.witnessesOf(change.subscriptionId), endedTheRow);
}

/// What the row's last recorded change left, with the row's own values where the record is silent.
std::optional<SubscriptionState> stateLastLeft(const Change& change, const Witness* applied, const CaseFile& file) {
    const ReaderFacts& facts = file.facts();
    const SubscriptionRow& row = *change.before;
    if (!facts.rules.vocabulary.hasOutbox) {
        return wasSeenToEnd(change, file) ? std::optional(change.after) : std::nullopt;
    }
    const OutboxRow* emitted = file.lastEmittedFor(row);
    if (applied && emitted && applied->outbox->createdAt == emitted->createdAt) {
        emitted = applied->outbox;
    }
    const LedgerChange* repaired = file.lastRepairOf(change.subscriptionId);
    // The marker moves with every change, so it tells which came last without comparing two machines' clocks.
    if (repaired && (!emitted || (repaired->marker == row.marker &&
                                  (emitted->eventTime != row.marker || repaired->at > emitted->createdAt)))) {
        return repaired->after;
    }
    if (!emitted || (facts.stored.ledgerHidden && emitted->eventTime != row.marker)) {
        return std::nullopt;
    }
    const bool hasPayload = applied && applied->outbox == emitted && applied->state;
    QJsonObject left =
        (hasPayload ? stateAsSiteReads(*applied->event.subscription(), facts.rules) : row.state).toJson();
    for (const QString& name : left.keys()) {
        if (emitted->data.contains(name)) {
            left[name] = emitted->data[name];
        }
    }
    return SubscriptionState::fromJson(left);
}

bool wasChangedOutside(const Change& change, const Witness* applied, const CaseFile& file) {
    if (!change.before) {
        return applied != nullptr || (file.lastRepairOf(change.subscriptionId) && file.rules().vocabulary.hasOutbox);
    }
    const std::optional<SubscriptionState> left = stateLastLeft(change, applied, file);
    const QList<Field> fields = tellingFields(change, file.rules());
    return left && agreement(*left, change.before->state, fields) < fields.size();
}

/// The events that the row has not absorbed and that carried some of what it lacks, newest first. An event is left out
/// once a later one took all its news back.
QList<const Witness*> carriersOf(const Change& change, const QList<Witness>& witnesses, const Witness* applied,
                                 const Rules& rules) {
    const QList<Field> fields = tellingFields(change, rules);
    QList<const Witness*> carriers;
    MaybeInstant since = absorbedUntil(*change.before, rules.vocabulary.traits);
    for (auto each = witnesses.crbegin(); each != witnesses.crend() && each->event.created >= since; ++each) {
        if (&*each == applied) {
            continue;
        }
        // An earlier event that got through may have been taken in and overwritten by one that was not read.
        if (!rules.vocabulary.hasOutbox && each->gotThrough() && !carriers.isEmpty() &&
            !carriers.last()->gotThrough()) {
            break;
        }
        if (each->state && !fields.isEmpty() && agreement(*each->state, change.after, fields) == 0) {
            since = each->event.created;
        } else if (each->state || each->event.deletesSubscription() == change.after.isCanceled()) {
            carriers.append(&*each);
        }
    }
    return carriers;
}

/// The first of the latest run of events that come closest to Stripe's state.
const Witness* firstCarrier(const Change& change, const QList<const Witness*>& carriers, const Rules& rules) {
    const QList<Field> fields = tellingFields(change, rules);
    const Witness* carrier = nullptr;
    qsizetype best = -1;
    bool runEnded = false;
    for (const Witness* each : carriers) {
        // Our index keeps no payloads. Such an event counts only if no other explains the difference.
        const qsizetype score = each->state ? agreement(*each->state, change.after, fields) : 0;
        if (score > best || (score == best && score > 0 && !runEnded)) {
            carrier = each;
            best = score;
            runEnded = false;
        } else if (carrier && each->state && each->event.created != carrier->event.created) {
            runEnded = true;
        }
    }
    return carrier;
}

/// On a site that stores any payload and emits nothing: an older event that arrived after `carrier` and left the row as
/// it is.
const Witness* lateOverwriter(const Change& change, const Witness& carrier, const QList<Witness>& witnesses,
                              const Rules& rules) {
    if (!change.before || !carrier.row || rules.vocabulary.traits.lateEvent != LateEvent::Overwrites) {
        return nullptr;
    }
    const QList<Field> fields = tellingFields(change, rules);
    const auto found = std::ranges::find_if(witnesses, [&](const Witness& each) {
        return &each < &carrier && each.row && each.row->outcome == Outcome::Handled &&
               each.row->receivedAt > carrier.row->receivedAt && each.state &&
               agreement(*each.state, change.before->state, fields) == fields.size();
    });
    return found == witnesses.end() ? nullptr : &*found;
}

/// It was delivered, and the site keeps no record of what it did. A later write may have undone its effect, and an
/// event that was not read may be to blame.
Cause fateUnrecorded(const Change& change, const Witness& witness, const ReaderFacts& facts) {
    const MaybeInstant arrival = witness.row ? witness.row->receivedAt : witness.event.created;
    const bool writtenSince = change.before && arrival && change.before->updatedAt > *arrival + inFlightPeriod;
    const bool searchCut = !witness.row && facts.stripe && facts.stripe->eventSearchCut;
    return writtenSince || searchCut || change.reasonCode == QLatin1String(accessDiffers) ? Cause::Drift
                                                                                          : Cause::EventNoEffect;
}

Cause fateOf(const Witness& witness, const Witness* applied, const ReaderFacts& facts) {
    if (!witness.row) {
        const std::optional<Endpoint> endpoint = facts.stripe ? facts.stripe->endpoint : std::nullopt;
        const bool notSent = endpoint && !(endpoint->enabled && endpoint->subscribesTo(witness.event.type));
        return notSent ? Cause::EventNotSent : Cause::EventMissing;
    }
    switch (witness.row->outcome) {
    case Outcome::Unprocessed: return Cause::EventUnprocessed;
    case Outcome::Failed: return Cause::EventFailed;
    case Outcome::Handled: return witness.outbox ? Cause::OutOfOrder : Cause::EventNoEffect;
    case Outcome::Ignored: break;
    }
    const IgnoreMeaning meaning = facts.rules.vocabulary.ignoreReason(witness.row->reason).meaning;
    // An event that changes nothing leaves the marker behind, so an older one can still be applied after it.
    if (meaning == IgnoreMeaning::NoChange && applied && applied->row &&
        applied->row->receivedAt >= witness.row->receivedAt) {
        return Cause::OutOfOrder;
    }
    return meaning == IgnoreMeaning::UnknownPlan ? Cause::UnknownPlan : Cause::EventIgnored;
}

Diagnosis pointAt(Cause cause, const Witness* witness) {
    if (!witness) {
        return {.cause = cause};
    }
    return {cause, witness->event, witness->row ? std::optional(*witness->row) : std::nullopt, {witness->event.id}};
}

} // namespace

Diagnosis diagnose(const Change& change, const CaseFile& file) {
    if (change.reasonCode == QLatin1String(linkWithdrawn) || change.closesCourtesy()) {
        return {.cause = Cause::NeedsDecision};
    }
    const Rules& rules = file.rules();
    const QList<Witness> witnesses = file.witnessesOf(change.subscriptionId);
    const Witness* applied = appliedLast(witnesses, change, rules);
    if (wasChangedOutside(change, applied, file)) {
        return pointAt(Cause::ChangedOutsideBilling, applied);
    }
    // Without a row, everything after the first event fails for want of that row.
    const Witness* first = witnesses.isEmpty() ? nullptr : &witnesses.first();
    const QList<const Witness*> carriers =
        change.before ? carriersOf(change, witnesses, applied, rules) : QList<const Witness*>();
    const Witness* carrier = change.before ? firstCarrier(change, carriers, rules) : first;
    if (!carrier) {
        return {};
    }
    Cause cause = fateOf(*carrier, applied, file.facts());
    if (carrier->unlogged || (cause == Cause::EventNoEffect && !rules.vocabulary.hasOutbox)) {
        applied = lateOverwriter(change, *carrier, witnesses, rules);
        cause = applied ? Cause::OutOfOrder : fateUnrecorded(change, *carrier, file.facts());
    }
    if (cause == Cause::Drift) {
        return {};
    }
    Diagnosis diagnosis = pointAt(cause, cause == Cause::OutOfOrder ? applied : carrier);
    if (cause == Cause::OutOfOrder) {
        diagnosis.evidence.append(carrier->event.id);
    } else if (!change.before && witnesses.size() > 1) {
        diagnosis.evidence.append(witnesses.last().event.id);
    }
    for (const Witness* each : carriers) {
        if (each != carrier && each->state && !each->outbox) {
            diagnosis.evidence.append(each->event.id);
        }
    }
    return diagnosis;
}

std::optional<HandEdit> handEditBehind(const Change& change, const CaseFile& file) {
    if (change.closesCourtesy() ||
        (!change.revokes() && change.kind != ChangeKind::Grant && !change.revivesCanceledRow())) {
        return std::nullopt;
    }
    // These endings last only until Stripe's state grants.
    if (const LedgerChange* last = file.lastRepairOf(change.subscriptionId);
        last && change.revivesCanceledRow() && last->after.isCanceled() &&
        QStringList{endedByDecision, courtesyEnded, courtesyReplaced}.contains(last->reasonCode)) {
        return std::nullopt;
    }
    const Rules& rules = file.rules();
    const QList<Witness> witnesses = file.witnessesOf(change.subscriptionId);
    const Witness* applied = appliedLast(witnesses, change, rules);
    if (!change.before) {
        return wasChangedOutside(change, applied, file) ? std::optional(HandEdit::EndedAccess) : std::nullopt;
    }
    // Another subscription's events ended a row that is taken back.
    const QString& holder = change.before->stripeId;
    if (!holder.isEmpty() && holder != change.subscriptionId && !rules.vocabulary.traits.oneRowPerReader) {
        return std::nullopt;
    }
    const SubscriptionState& row = change.before->state;
    const std::optional<SubscriptionState> left = stateLastLeft(change, applied, file);
    if (change.revokes()) {
        const bool gave = left && classifyChange(row, *left, rules) == ChangeKind::Revoke;
        return gave ? std::optional(HandEdit::GaveAccess) : std::nullopt;
    }
    // Stripe never takes a cancellation back, so none of its events can have ended the row of a running subscription.
    // A row for the whole reader is ended by whatever gives no access.
    const auto toldOfAnEnd = [](const Witness& each) { return each.state && each.state->isCanceled(); };
    const bool noEventCould = row.isCanceled() && !rules.vocabulary.traits.oneRowPerReader &&
                              (rules.vocabulary.hasOutbox || std::ranges::none_of(witnesses, toldOfAnEnd));
    const bool ended = left ? left->status != row.status : noEventCould;
    return ended ? std::optional(HandEdit::EndedAccess) : std::nullopt;
}

} // namespace readerdesk
