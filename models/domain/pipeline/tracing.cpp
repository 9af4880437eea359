#include "models/domain/pipeline/tracing.h"

#include "models/domain/pipeline/event_sequel.h"

namespace readerdesk {
namespace {

/// Of the event's subscription, and of the others under the customers that are this person's.
QList<StatusSighting> sightingsOfPerson(const EventDigest& event, const Reader* reader, const TraceFacts& facts,
                                        const Sightings& seen, const Rules& rules) {
    const auto under = [&](const QString& id) { return seen.ofCustomer(id) + facts.indexed.ofCustomer(id); };
    const QString& customer = event.clues.customerId;
    QList<StatusSighting> sightings = under(customer);
    if (const std::optional<StatusSighting> own = StatusSighting::of(event, rules)) {
        sightings.append(*own);
    }
    if (!reader) {
        // A stranger who pays for something that is no plan of the site's is not a reader.
        for (StatusSighting& each : sightings) {
            each.entitles = each.entitles && each.ourPlan;
        }
        return sightings;
    }
    QStringList theirs = reader->furtherCustomers;
    theirs.append(reader->customerId);
    if (theirs.removeAll(customer) == 0 && facts.owners.byLink.value(customer) != reader->id) {
        sightings.removeIf([&](const StatusSighting& each) { return !each.isOf(event.clues.subscriptionId); });
    }
    for (const QString& other : std::as_const(theirs)) {
        sightings += under(other);
    }
    return sightings;
}

/// The site drops every event of a canceled row, also those of a subscription that goes on at Stripe.
bool goesOnPastItsRow(const TracedEvent& traced, QList<SubscriptionRow> rows, QList<StatusSighting> sightings,
                      const Rules& rules) {
    if (traced.mend != Mend::None ||
        rules.vocabulary.ignoreReasons.value(traced.receipt->reason).meaning != IgnoreMeaning::Terminal) {
        return false;
    }
    const QString& subscriptionId = traced.event.clues.subscriptionId;
    rows.removeIf([&](const SubscriptionRow& row) { return row.stripeId != subscriptionId; });
    sightings.removeIf([&](const StatusSighting& each) { return !each.isOf(subscriptionId); });
    return stripeLastEntitled(rows, sightings, rules.access);
}

/// A log of unfinished events holds those that are merely waiting, and keeps an attempt that a later one made up for.
bool isNoLongerStuck(const TracedEvent& traced, const Rules& rules) {
    const Receipt& receipt = *traced.receipt;
    const bool waiting = receipt.outcome == Outcome::Unprocessed && rules.now - receipt.receivedAt < inFlightPeriod;
    return rules.vocabulary.traits.log == EventLog::Unfinished && (waiting || traced.mend == Mend::LaterEvent);
}

} // namespace

void traceToReader(TracedEvent& traced, const TraceFacts& facts, const Sightings& seen, const Rules& rules) {
    traced = {std::move(traced.event), std::move(traced.receipt)};
    if (const auto found = facts.resolutions.constFind(traced.event.id); found != facts.resolutions.cend()) {
        traced.parkedAgain = !found->covers(traced.receipt);
        traced.resolution = traced.parkedAgain ? std::nullopt : std::optional(*found);
    }
    const Reader* reader = facts.owners.ownerOf(traced.event.clues);
    QList<SubscriptionRow> rows;
    if (reader) {
        rows = withMarkers(facts.rowsByReader.value(reader->id), rules.vocabulary.traits,
                           std::max(seen.wholeUntil, facts.indexed.wholeUntil));
        traced.readerId = reader->id;
        traced.readerEmail = reader->email;
        traced.access = rules.access.grantsAny(rows, rules.now) ? ReaderAccess::HasAccess : ReaderAccess::NoAccess;
    }
    const QList<StatusSighting> sightings = sightingsOfPerson(traced.event, reader, facts, seen, rules);
    if (isLockedOut(stripeLastEntitled(rows, sightings, rules.access), rows, rules)) {
        traced.access = ReaderAccess::LockedOut;
    }
    if (reader && traced.event.changesSubscription()) {
        const EventSequel sequel = sequelOf(
            traced.event, {rows, sightings, facts.repairedAt.value(traced.event.clues.subscriptionId, Instant::min())},
            rules);
        traced.mend = sequel.mend;
        traced.lacksEffect = sequel.lacksEffect;
        traced.resendHarms = sequel.resendHarms;
        traced.unheard = sequel.mend == Mend::Repair && rules.vocabulary.hasOutbox;
    }
    traced.harmless =
        traced.receipt && (isNoLongerStuck(traced, rules) || (isHarmlessIgnore(*traced.receipt, rules.vocabulary) &&
                                                              !goesOnPastItsRow(traced, rows, sightings, rules)));
}

bool isHarmlessIgnore(const Receipt& receipt, const Vocabulary& vocabulary) {
    const IgnoreReason reason = vocabulary.ignoreReasons.value(receipt.reason);
    return receipt.outcome == Outcome::Ignored &&
           (reason.harmless || (reason.meaning == IgnoreMeaning::Duplicate && receipt.hadEffect));
}

} // namespace readerdesk
