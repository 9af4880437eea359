#include "models/domain/pipeline/lockout.h"

namespace readerdesk {

std::optional<StatusSighting> StatusSighting::of(const EventDigest& event, const Rules& rules) {
    if (event.clues.subscriptionId.isEmpty() || !(event.changesSubscription() || event.type == u"invoice.paid")) {
        return std::nullopt;
    }
    const StripeEvent kind{.type = event.type};
    StatusSighting sighting{.subscription = qHash(event.clues.subscriptionId), .entitles = true};
    if (kind.deletesSubscription() || !event.status.isEmpty()) {
        sighting.at = event.created;
        sighting.status = static_cast<uint>(qHash(kind.deletesSubscription() ? QString("canceled") : event.status));
        sighting.opening = kind.createsSubscription();
        sighting.entitles = !kind.deletesSubscription() && rules.access.statuses.contains(event.status);
        sighting.ourPlan =
            std::ranges::any_of(event.priceIds, [&](const QString& price) { return rules.catalogue.byPrice(price); });
    }
    return sighting;
}

bool StatusSighting::isNewerThan(const StatusSighting& other) const {
    // Within one second an ending comes last.
    return std::tuple(at, !opening, !entitles) > std::tuple(other.at, !other.opening, !other.entitles);
}

void Sightings::add(const EventDigest& event, const Rules& rules) {
    const std::optional<StatusSighting> sighting = StatusSighting::of(event, rules);
    if (!sighting || event.clues.customerId.isEmpty()) {
        return;
    }
    const size_t customer = qHash(event.clues.customerId);
    for (auto [known, end] = m_byCustomer.equal_range(customer); known != end; ++known) {
        if (known->subscription == sighting->subscription) {
            *known = sighting->isNewerThan(*known) ? *sighting : *known;
            return;
        }
    }
    m_byCustomer.insert(customer, *sighting);
}

bool stripeLastEntitled(const QList<SubscriptionRow>& rows, const QList<StatusSighting>& sightings,
                        const AccessRule& rule) {
    QHash<size_t, StatusSighting> latest;
    for (const SubscriptionRow& row : rows) {
        if (!row.stripeId.isEmpty()) {
            latest.insert(qHash(row.stripeId), {.at = row.marker.value_or(Instant::min() + 1s),
                                                .entitles = rule.statuses.contains(row.state.status)});
        }
    }
    for (const StatusSighting& sighting : sightings) {
        const auto known = latest.constFind(sighting.subscription);
        if (known == latest.cend() || sighting.isNewerThan(*known)) {
            latest.insert(sighting.subscription, sighting);
        }
    }
    return std::any_of(latest.cbegin(), latest.cend(), [](const StatusSighting& each) { return each.entitles; });
}

bool isLockedOut(bool stripeEntitles, const QList<SubscriptionRow>& rows, const Rules& rules) {
    return stripeEntitles && !rules.access.grantsAny(rows, rules.now);
}

} // namespace readerdesk
