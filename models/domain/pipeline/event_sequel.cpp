#include "models/domain/pipeline/event_sequel.h"

namespace readerdesk {
namespace {

const SubscriptionRow* rowWrittenBy(const EventDigest& event, const QList<SubscriptionRow>& rows,
                                    const Traits& traits) {
    const auto row = std::ranges::find(rows, event.clues.subscriptionId, &SubscriptionRow::stripeId);
    if (row != rows.end() && !row->stripeId.isEmpty()) {
        return &*row;
    }
    return traits.oneRowPerReader && !rows.isEmpty() ? &rows.first() : nullptr;
}

/// The last sighting that would write the same row, if it is not the event's own.
std::optional<StatusSighting> sightingAfter(const StatusSighting& own, const QList<StatusSighting>& sightings,
                                            const Traits& traits) {
    std::optional<StatusSighting> latest;
    for (const StatusSighting& each : sightings) {
        if ((traits.oneRowPerReader || each.subscription == own.subscription) &&
            each.isNewerThan(latest.value_or(own))) {
            latest = each;
        }
    }
    return latest;
}

bool rowShowsStatus(const SubscriptionRow* row, const StatusSighting& sighting, const SequelFacts& facts,
                    const Rules& rules) {
    if (rules.vocabulary.traits.oneRowPerReader) {
        return rules.access.grantsAny(facts.rows, rules.now) == stripeLastEntitled({}, facts.sightings, rules.access);
    }
    if (!row || row->state.isCanceled()) {
        return !sighting.entitles;
    }
    return sighting.hasStatus(row->state.status);
}

bool rowLacksDetails(const SubscriptionState& state, const EventDigest& event, const Rules& rules) {
    const QList<Field>& stores = rules.vocabulary.stores;
    if (rules.vocabulary.traits.oneRowPerReader || state.isCanceled()) {
        return false;
    }
    QStringList planIds;
    for (const QString& price : event.priceIds) {
        planIds.append(rules.catalogue.planIdOf(price));
    }
    planIds.removeAll(QString());
    return (stores.contains(Field::PeriodEnd) && state.period.end && event.periodEnd > state.period.end) ||
           (stores.contains(Field::Plan) && !state.planId.isEmpty() && !planIds.isEmpty() &&
            !planIds.contains(state.planId)) ||
           (stores.contains(Field::CancelAtPeriodEnd) && event.cancelAtPeriodEnd == true && !state.cancelAtPeriodEnd);
}

bool payloadCouldHarm(const EventDigest& event, const SubscriptionRow* row, bool overtaken, const SequelFacts& facts,
                      const Traits& traits) {
    const StripeEvent kind{.type = event.type};
    if (kind.createsSubscription() && row && !traits.creationOverwrites) {
        return false;
    }
    const bool takesAnotherRow =
        !row && !facts.rows.isEmpty() && !kind.createsSubscription() && !kind.deletesSubscription() &&
        (traits.updateWithoutRow == UpdateWithoutRow::OverwritesAnother ||
         (traits.updateWithoutRow == UpdateWithoutRow::Unknown && traits.writesFrom != WritesFrom::FreshRead));
    return takesAnotherRow || (overtaken && oldPayloadsOverwrite(traits));
}

} // namespace

bool oldPayloadsOverwrite(const Traits& traits) {
    return traits.writesFrom != WritesFrom::FreshRead &&
           (traits.lateEvent == LateEvent::Overwrites || traits.lateEvent == LateEvent::Unknown);
}

QList<SubscriptionRow> withMarkers(QList<SubscriptionRow> rows, const Traits& traits, Instant knownUntil) {
    if (traits.lateEvent == LateEvent::Dropped) {
        return rows;
    }
    for (SubscriptionRow& row : rows) {
        const MaybeInstant written = row.marker ? row.marker : row.updatedAt;
        if (!oldPayloadsOverwrite(traits)) {
            row.marker = written;
        } else {
            // A write just after an event may be that of the one before it.
            row.marker = written > knownUntil ? MaybeInstant(*written - inFlightPeriod) : std::nullopt;
        }
    }
    return rows;
}

EventSequel sequelOf(const EventDigest& event, const SequelFacts& facts, const Rules& rules) {
    const Traits& traits = rules.vocabulary.traits;
    const SubscriptionRow* row = rowWrittenBy(event, facts.rows, traits);
    const std::optional<StatusSighting> own = StatusSighting::of(event, rules);
    const bool tellsStatus = own && own->at == event.created;
    const std::optional<StatusSighting> later =
        tellsStatus ? sightingAfter(*own, facts.sightings, traits) : std::nullopt;

    EventSequel sequel;
    if (row && facts.repairedAt > event.created) {
        sequel.mend = Mend::Repair;
    } else if ((row && row->marker > event.created) ||
               (later && traits.lateEvent != LateEvent::Dropped && rowShowsStatus(row, *later, facts, rules))) {
        sequel.mend = Mend::LaterEvent;
    }
    sequel.lacksEffect = sequel.mend == Mend::None && tellsStatus &&
                         (!rowShowsStatus(row, later.value_or(*own), facts, rules) ||
                          (row && !later && rowLacksDetails(row->state, event, rules)));
    sequel.resendHarms = payloadCouldHarm(event, row, later || sequel.mend != Mend::None, facts, traits);
    return sequel;
}

} // namespace readerdesk
