#include "models/domain/reader/diagnosis.h"

#include "models/domain/repair/delivery.h"

namespace readerdesk {
namespace {

/// One of a subscription's events, and what became of it.
struct Witness {
    StripeEvent event;
    const WebhookRow* row = nullptr;
    const OutboxRow* outbox = nullptr;
    std::optional<SubscriptionState> state;
};

std::optional<SubscriptionState> stateCarriedBy(const StripeEvent& event, const Rules& rules) {
    const std::optional<StripeSubscription> subscription = event.subscription();
    return subscription ? std::optional(stateAtStripe(*subscription, rules)) : std::nullopt;
}

QList<Witness> witnessesOf(const QString& subscriptionId, const ReaderFacts& facts) {
    QHash<QString, const OutboxRow*> outboxByEvent;
    for (const OutboxRow& row : facts.stored.outbox) {
        outboxByEvent.insert(row.eventId, &row);
    }
    QList<Witness> witnesses;
    const auto add = [&](const StripeEvent& event, const WebhookRow* row) {
        if (event.changesSubscription() && event.subscriptionId == subscriptionId) {
            witnesses.append({event, row, outboxByEvent.value(event.id), stateCarriedBy(event, facts.rules)});
        }
    };
    for (const WebhookRow& row : facts.stored.webhooks) {
        add(row.event, &row);
    }
    for (const StripeEvent& event : facts.missingEvents()) {
        add(event, nullptr);
    }
    sortForReplay(witnesses, &Witness::event);
    return witnesses;
}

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
QList<Field> tellingFields(const Change& change) {
    if (!change.before || change.after.isCanceled()) {
        return {Field::Status};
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

/// What the row's last recorded change left, with the row's own values where the record is silent.
std::optional<SubscriptionState> stateLastLeft(const SubscriptionRow& row, const Witness* applied,
                                               const ReaderFacts& facts) {
    const OutboxRow* emitted = nullptr;
    for (const OutboxRow& each : facts.stored.outbox) {
        if (each.subject == row.id && each.changesSubscription() &&
            (!emitted || each.createdAt >= emitted->createdAt)) {
            emitted = &each;
        }
    }
    if (applied && emitted && applied->outbox->createdAt == emitted->createdAt) {
        emitted = applied->outbox;
    }
    const LedgerChange* repaired = nullptr;
    for (const LedgerChange& each : facts.stored.changes) {
        if (each.subscriptionId == row.stripeId && (!repaired || each.id > repaired->id)) {
            repaired = &each;
        }
    }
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

bool wasChangedOutside(const Change& change, const Witness* applied, const ReaderFacts& facts) {
    if (!change.before) {
        const auto isOurs = [&](const LedgerChange& each) { return each.subscriptionId == change.subscriptionId; };
        return applied != nullptr || std::ranges::any_of(facts.stored.changes, isOurs);
    }
    const std::optional<SubscriptionState> left = stateLastLeft(*change.before, applied, facts);
    const QList<Field> fields = tellingFields(change);
    return left && agreement(*left, change.before->state, fields) < fields.size();
}

/// The events since the row's marker that carried some of what it lacks, newest first. An event is left out once a
/// later one took all its news back.
QList<const Witness*> carriersOf(const Change& change, const QList<Witness>& witnesses, const Witness* applied) {
    const QList<Field> fields = tellingFields(change);
    QList<const Witness*> carriers;
    MaybeInstant since = change.before->marker;
    for (auto each = witnesses.crbegin(); each != witnesses.crend() && each->event.created >= since; ++each) {
        if (&*each == applied) {
            continue;
        }
        if (each->state && agreement(*each->state, change.after, fields) == 0) {
            since = each->event.created;
        } else if (each->state || each->event.deletesSubscription() == change.after.isCanceled()) {
            carriers.append(&*each);
        }
    }
    return carriers;
}

/// The first of the latest run of events that come closest to Stripe's state.
const Witness* firstCarrier(const Change& change, const QList<const Witness*>& carriers) {
    const QList<Field> fields = tellingFields(change);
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

Diagnosis diagnose(const Change& change, const ReaderFacts& facts) {
    if (change.reasonCode == QLatin1String(linkWithdrawn)) {
        return {.cause = Cause::NeedsDecision};
    }
    const QList<Witness> witnesses = witnessesOf(change.subscriptionId, facts);
    const Witness* applied = appliedLast(witnesses, change, facts.rules);
    if (wasChangedOutside(change, applied, facts)) {
        return pointAt(Cause::ChangedOutsideBilling, applied);
    }
    // Without a row, everything after the first event fails for want of that row.
    const Witness* first = witnesses.isEmpty() ? nullptr : &witnesses.first();
    const QList<const Witness*> carriers =
        change.before ? carriersOf(change, witnesses, applied) : QList<const Witness*>();
    const Witness* carrier = change.before ? firstCarrier(change, carriers) : first;
    if (!carrier) {
        return {};
    }
    const Cause cause = fateOf(*carrier, applied, facts);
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

std::optional<HandEdit> handEditBehind(const Change& change, const ReaderFacts& facts) {
    if (!change.revokes() && change.kind != ChangeKind::Grant && !change.revivesCanceledRow()) {
        return std::nullopt;
    }
    const QList<Witness> witnesses = witnessesOf(change.subscriptionId, facts);
    const Witness* applied = appliedLast(witnesses, change, facts.rules);
    if (!change.before) {
        return wasChangedOutside(change, applied, facts) ? std::optional(HandEdit::EndedAccess) : std::nullopt;
    }
    const SubscriptionState& row = change.before->state;
    const std::optional<SubscriptionState> left = stateLastLeft(*change.before, applied, facts);
    if (change.revokes()) {
        const bool gave = left && classifyChange(row, *left, facts.rules) == ChangeKind::Revoke;
        return gave ? std::optional(HandEdit::GaveAccess) : std::nullopt;
    }
    const bool ended = left ? left->status != row.status : row.isCanceled();
    return ended ? std::optional(HandEdit::EndedAccess) : std::nullopt;
}

} // namespace readerdesk
